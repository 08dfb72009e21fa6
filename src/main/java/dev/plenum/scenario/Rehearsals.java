package dev.plenum.scenario;

import dev.plenum.core.ChannelId;
import dev.plenum.core.Cost;
import dev.plenum.core.Json;
import dev.plenum.core.Refusal;
import dev.plenum.core.Spend;
import dev.plenum.engine.files.FileContents;
import dev.plenum.history.replay.ReplayBudget;
import dev.plenum.platform.http.Deadline;
import dev.plenum.platform.sql.Sql;
import dev.plenum.platform.threads.DaemonThreads;
import dev.plenum.runtime.PastConversations;
import dev.plenum.runtime.Runtimes;
import dev.plenum.team.Channel;
import dev.plenum.team.file.LoadedTeam;
import io.quarkus.runtime.ShutdownEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Runs rehearsals on the service's team in the background, and keeps each person's latest. It checks no rights. */
@Singleton
public class Rehearsals {
    private static final Logger LOG = Logger.getLogger(Rehearsals.class);
    private static final Duration LONGEST = Duration.ofMinutes(10);
    private static final int MOST_AT_ONCE = 4;

    private final Sql sql;
    private final Runtimes runtimes;
    private final ReplayBudget budget;
    private final FileContents contents;
    private final PastConversations past;
    private final Clock clock;
    private final Semaphore permits = new Semaphore(MOST_AT_ONCE);
    private final ExecutorService threads = DaemonThreads.onDemand("plenum-ask-again");

    Rehearsals(
            Sql sql,
            Runtimes runtimes,
            ReplayBudget budget,
            FileContents contents,
            PastConversations past,
            Clock clock) {
        this.past = past;
        this.sql = sql;
        this.runtimes = runtimes;
        this.budget = budget;
        this.contents = contents;
        this.clock = clock;
    }

    /** @param askedBy a caller's id */
    public record Key(UUID conversation, int seq, String askedBy) {}

    /** @param result null while it runs */
    public record Run(@Nullable Rehearsed result) {}

    private record Stored(Instant until, @Nullable String result) {}

    /** It needs a transaction, and begins when that commits. */
    public void start(Key key, Rehearsal.Question question, LoadedTeam team) {
        ChannelId channel = question.channel().id();
        if (budget.isSpent(channel)) {
            throw Refusal.conflict(ReplayBudget.noneLeftIn(channel));
        }
        UUID id = UUID.randomUUID();
        Instant now = clock.instant();
        int taken = sql.change(
                """
        insert into ask_again as old values (?, ?, ?, ?, ?)
        on conflict (conversation_id, seq, asked_by) do update set id = excluded.id, until = excluded.until, result = null
        where old.result is not null or old.until < ?""",
                key.conversation(),
                key.seq(),
                key.askedBy(),
                id,
                now.plus(LONGEST).plusSeconds(60),
                now);
        if (taken == 0) {
            throw Refusal.conflict("The team is still at work on this question.");
        }
        sql.afterCommit(() -> threads.execute(() ->
                sql.change("update ask_again set result = ? where id = ?", Json.write(play(question, team)), id)));
    }

    public Optional<Run> latest(Key key) {
        return sql.first(
                        "select until, result from ask_again where conversation_id = ? and seq = ? and asked_by = ?",
                        Stored.class,
                        key.conversation(),
                        key.seq(),
                        key.askedBy())
                .map(this::runOf);
    }

    private Run runOf(Stored stored) {
        String result = stored.result();
        if (result != null) {
            return new Run(Json.read(result, Rehearsed.class));
        }
        return new Run(
                stored.until().isBefore(clock.instant())
                        ? failed("Plenum was stopped before the team had an answer.")
                        : null);
    }

    void stop(@Observes @Priority(50) ShutdownEvent event) {
        threads.shutdownNow();
    }

    private Rehearsed play(Rehearsal.Question question, LoadedTeam team) {
        if (!permits.tryAcquire()) {
            return failed(MOST_AT_ONCE + " other questions are being asked again. Try again when one has ended.");
        }
        try {
            return new Rehearsal(team, question, clock.instant(), surroundingsOf(question))
                    .play(runtimes, Deadline.after(LONGEST));
        } catch (RuntimeException e) {
            LOG.errorf(e, "Asking conversation %s again failed", question.conversation());
            return failed("Plenum hit an internal error. The log has the cause.");
        } finally {
            permits.release();
        }
    }

    private Surroundings surroundingsOf(Rehearsal.Question question) {
        Channel channel = question.channel();
        Spend limit = channel.settings().budget().perConversation();
        return new Surroundings(
                contents.of(question.conversation()),
                Optional.of(past),
                false,
                (agent, cost) -> budget.charge(channel.id(), agent, cost),
                spent -> new Spend(spent.tokens(), spent.money()).reaches(limit) || budget.isSpent(channel.id()));
    }

    private static Rehearsed failed(String problem) {
        return Rehearsed.failed(problem, 0, Cost.ZERO);
    }
}
