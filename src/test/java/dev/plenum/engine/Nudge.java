package dev.plenum.engine;

import jakarta.inject.Singleton;

/** Spares tests the wait for the next poll after they move the clock. */
@Singleton
public class Nudge {
    private final Tasks tasks;

    Nudge(Tasks tasks) {
        this.tasks = tasks;
    }

    public void wakeSchedulers() {
        tasks.wakeAll();
    }
}
