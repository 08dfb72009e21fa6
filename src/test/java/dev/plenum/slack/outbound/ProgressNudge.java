package dev.plenum.slack.outbound;

import jakarta.inject.Singleton;

/** Lets tests reach the scheduler of progress, so that they need not wait for a poll after moving the clock. */
@Singleton
public class ProgressNudge {
    private final ProgressTasks tasks;
    private final Indicators indicators;

    ProgressNudge(ProgressTasks tasks, Indicators indicators) {
        this.indicators = indicators;
        this.tasks = tasks;
    }

    /** A state is shown only once it has lasted half a second, which no clock can shorten. */
    public void settle() {
        indicators.hurry();
    }

    public void wake() {
        tasks.wake();
    }
}
