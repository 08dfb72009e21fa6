package dev.plenum.team;

import dev.plenum.prompt.Previews;
import dev.plenum.settings.Limits;
import jakarta.inject.Singleton;

/** What changes are checked against, beyond the team itself. */
@Singleton
record Checks(Limits limits, Previews previews, Owners owners) {}
