package dev.plenum.history.search;

import dev.plenum.platform.sql.Sql;
import dev.plenum.platform.threads.Loops;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;

/** Merges new messages' words into their index, so that no turn has to. A search finds them before that too. */
@Singleton
class WordIndex {
    private static final Duration EVERY = Duration.ofMinutes(1);

    private final Sql sql;

    WordIndex(Sql sql) {
        this.sql = sql;
    }

    void start(@Observes @Priority(400) StartupEvent event, Loops loops) {
        loops.start("word-index", EVERY, EVERY, this::merge);
    }

    private void merge() {
        sql.finds("select gin_clean_pending_list('message_by_words')");
    }
}
