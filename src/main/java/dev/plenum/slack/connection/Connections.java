package dev.plenum.slack.connection;

import dev.plenum.platform.http.Outbound;
import dev.plenum.slack.Listener;
import dev.plenum.team.TeamDirectory;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import java.time.Clock;

/** Makes connections. */
@Singleton
class Connections {
    private final Outbound outbound;
    // Looked up late, since some listeners ask the workspace for its state.
    private final Instance<Listener> listeners;
    private final TeamDirectory directory;
    private final Clock clock;

    Connections(Outbound outbound, Instance<Listener> listeners, TeamDirectory directory, Clock clock) {
        this.outbound = outbound;
        this.listeners = listeners;
        this.directory = directory;
        this.clock = clock;
    }

    Connection to(SlackCredentials credentials) {
        return new Connection(credentials, outbound, listeners.stream().toList(), directory, clock);
    }
}
