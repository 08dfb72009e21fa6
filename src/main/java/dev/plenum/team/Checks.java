package dev.plenum.team;

import dev.plenum.prompt.Previews;
import dev.plenum.settings.Limits;

/** What changes are checked against, beyond the team itself. */
record Checks(Limits limits, Previews previews, Owners owners, Discoveries discoveries) {
    Checks(Limits limits, Previews previews, Owners owners) {
        this(limits, previews, owners, Discoveries.NONE);
    }

    Checks knowing(Discoveries found) {
        return new Checks(limits, previews, owners, found);
    }
}
