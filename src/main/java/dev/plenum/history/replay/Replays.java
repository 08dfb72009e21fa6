package dev.plenum.history.replay;

import dev.plenum.core.Cost;
import dev.plenum.core.EnsName;
import dev.plenum.core.Failure;
import dev.plenum.core.Refusal;
import dev.plenum.engine.files.FileContents;
import dev.plenum.platform.http.Deadline;
import dev.plenum.prompt.Assembler.Source;
import dev.plenum.prompt.Previews;
import dev.plenum.runtime.Answer;
import dev.plenum.runtime.Runtimes;
import dev.plenum.team.Agent;
import dev.plenum.team.TeamDirectory;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Tries a draft of a template on an agent's real turns. Nothing of it reaches a conversation. */
@Singleton
public class Replays {

    public static final int MOST_TURNS = 10;

    private static final Duration LONGEST_RUN = Duration.ofMinutes(5);

    private final PastTurns pastTurns;
    private final Previews previews;
    private final Runtimes runtimes;
    private final TeamDirectory directory;
    private final ReplayLeases leases;
    private final ReplayBudget budget;
    private final FileContents contents;

    Replays(
            PastTurns pastTurns,
            Previews previews,
            Runtimes runtimes,
            TeamDirectory directory,
            ReplayLeases leases,
            ReplayBudget budget,
            FileContents contents) {
        this.contents = contents;
        this.pastTurns = pastTurns;
        this.previews = previews;
        this.runtimes = runtimes;
        this.directory = directory;
        this.leases = leases;
        this.budget = budget;
    }

    /** @param withWhispers accepts the conversations whose private whispers the reader may see */
    public record Edit(Agent agent, Source draft, Predicate<UUID> withWhispers) {}

    /** Newest first. It calls no model. */
    public List<PromptChange> compare(Edit edit, int most) {
        return find(edit, most, id -> true).stream().map(PromptChange::of).toList();
    }

    /**
     * Asks the model for each turn, one after another.
     *
     * @param spent is told of the turns that were run, even if a fault cuts the run short
     */
    public List<ReplayedTurn> run(Edit edit, Set<UUID> ids, Consumer<List<ReplayedTurn>> spent) {
        List<PastTurn> turns = find(edit, ids.size(), ids::contains);
        if (turns.size() < ids.size()) {
            throw Refusal.invalid(
                    "turns must be among the latest of " + edit.agent().name() + " that used "
                            + edit.draft().key() + ". Compare the prompts again to get their ids.");
        }
        for (PastTurn turn : turns) {
            String obstacle = PromptChange.obstacle(turn.agent());
            if (obstacle != null) {
                throw Refusal.invalid(obstacle);
            }
        }
        if (turns.stream().map(PastTurn::channel).allMatch(budget::isSpent)) {
            throw Refusal.conflict(ReplayBudget.noneLeftIn(turns.get(0).channel()));
        }
        EnsName agent = edit.agent().name();
        Instant lease = leases.take(agent, LONGEST_RUN.plusMinutes(1));
        Deadline deadline = Deadline.after(LONGEST_RUN);
        List<ReplayedTurn> replayed = new ArrayList<>();
        try {
            turns.forEach(turn -> replayed.add(
                    budget.isSpent(turn.channel())
                            ? ReplayedTurn.notRun(turn, ReplayBudget.noneLeftIn(turn.channel()))
                            : ReplayedTurn.of(turn, ask(turn, deadline))));
            return List.copyOf(replayed);
        } finally {
            spent.accept(replayed);
            leases.giveBack(agent, lease);
        }
    }

    private DryRun.Result ask(PastTurn turn, Deadline deadline) {
        if (deadline.isOver()) {
            String detail = "The turns before it used up the replay's " + LONGEST_RUN.toMinutes() + " minutes.";
            return new DryRun.Result(
                    new Answer.Failed(new Failure(Failure.Cause.TIMEOUT, detail)), List.of(), Cost.ZERO);
        }
        DryRun.Result result = DryRun.of(
                turn,
                runtimes,
                directory.current(),
                contents.of(turn.input().scene().conversationId()),
                deadline.remaining());
        budget.charge(turn.channel(), turn.agent().name(), result.cost());
        return result;
    }

    private List<PastTurn> find(Edit edit, int most, Predicate<UUID> wanted) {
        Source draft = edit.draft();
        if (most < 1 || most > MOST_TURNS) {
            throw Refusal.invalid("A replay takes from 1 to " + MOST_TURNS + " turns.");
        }
        if (!draft.key().isReplayable()) {
            throw Refusal.invalid(
                    draft.key() + " cannot be replayed: it is rendered within a turn's steps. Use the preview.");
        }
        previews.check(draft.key(), draft.content());
        return pastTurns.latest(edit, most, wanted);
    }
}
