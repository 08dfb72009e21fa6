package dev.plenum.slack;

import dev.plenum.platform.sql.Sql;
import dev.plenum.testing.Held;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;

/** A scene in which an agent takes its time. */
abstract class ProgressScene extends CommandScene {
    @Inject
    Sql sql;

    /** Alice asks, and the held call is under way with its progress being followed. */
    String aliceAsks(String question, Held held) {
        String thread = channel.post(alice, question);
        held.awaitCall();
        soon(() -> sql.finds("select 1 from progress_task where task_instance like ?", "%/" + thread));
        idle.runUntilOnly(1);
        return thread;
    }

    void whileHeld(int seconds) {
        idle.advance(Duration.ofSeconds(seconds), 1);
    }

    void awaitNothingFollowed() {
        String id = conversation().id().toString();
        soon(() -> !sql.finds("select 1 from progress_task where task_instance like ?", id + "/%"));
    }

    List<String> lines() {
        return channel.progressLines().stream()
                .map(line -> line.at("/blocks/0/elements/0/text").asText())
                .toList();
    }
}
