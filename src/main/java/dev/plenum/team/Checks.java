package dev.plenum.team;

import dev.plenum.prompt.Previews;
import dev.plenum.settings.Limits;

/** What changes are checked against, beyond the team itself. */
record Checks(Limits limits, Previews previews, Owners owners) {}
