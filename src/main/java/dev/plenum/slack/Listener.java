package dev.plenum.slack;

import com.slack.api.bolt.App;

/** A bean that reacts to what Slack sends. */
interface Listener {

    /** Registers its commands and shortcuts. */
    default void mount(App app, Link link) {}

    /** Gets every event, perhaps more than once. The event is acknowledged when all listeners have returned. */
    default void on(Event event, Link link) throws CallFailed {}
}
