package dev.plenum.runtime;

import dev.plenum.core.ChannelId;
import dev.plenum.core.ChannelPlatform;
import dev.plenum.core.EnsName;
import dev.plenum.core.Failure;
import dev.plenum.core.Reply;
import dev.plenum.core.Wording;
import dev.plenum.platform.http.Deadline;
import dev.plenum.prompt.Prompt;
import dev.plenum.team.Abilities;
import dev.plenum.team.Agent;
import dev.plenum.team.Answering;
import dev.plenum.team.Model;
import dev.plenum.team.Team;
import dev.plenum.team.ToolSource;
import dev.plenum.template.TemplateKey;
import dev.plenum.template.fields.Scene;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Short calls outside any conversation, made the way that a turn makes them. */
record TrialCalls(Runtimes runtimes, Clock clock) {
    private static final EnsName STAND_IN = new EnsName("probe.plenum.eth");
    static final Duration PATIENCE = Duration.ofSeconds(30);
    // With the look at the provider's list, it stays within the minute that a command waits for the service.
    private static final Duration PATIENCE_WITH_TOOL = Duration.ofSeconds(45);
    private static final int MOST_ROUNDS = 3;

    /** It needs approval, so the turn stops at each call, and the result is put into the journal from here. */
    private static final ToolSource TOOL = new ToolSource(
            "word_of_the_day",
            null,
            List.of(),
            Map.of(),
            new ToolSource.Signature(
                    Wording.of("probe.tool"),
                    Map.of("type", "object", "properties", Map.of("language", Map.of("type", "string")))),
            true);

    private static final Abilities WITH_TOOL = new Abilities(
            List.of(new Abilities.Grant(TOOL.name(), true)),
            List.of(),
            List.of(),
            List.of(),
            false,
            Abilities.Memory.NONE,
            Answering.DEFAULT,
            null,
            List.of());

    /** @param failure null if the model answered in the end */
    record ToolTrial(boolean called, @Nullable Failure failure) {}

    static Agent agentOn(Model model) {
        return Agent.bare(STAND_IN, "", model, Abilities.NONE);
    }

    Optional<Failure> plain(Agent agent) {
        return failureIn(
                runtimes.answer(
                        call(UUID.randomUUID(), agent, Wording.of("probe.question"), PATIENCE, TurnContext.alone())),
                PATIENCE);
    }

    ToolTrial withTool(Model model) {
        Agent agent = Agent.bare(STAND_IN, "", model, WITH_TOOL);
        UnsavedJournal journal = new UnsavedJournal();
        TurnContext context = new TurnContext(journal, new NoMemory(), new Lender());
        Deadline deadline = Deadline.after(PATIENCE_WITH_TOOL);
        UUID turn = UUID.randomUUID();
        String question = Wording.of("probe.tool-question", TOOL.name());
        for (int round = 0; round <= MOST_ROUNDS; round++) {
            Answer answer = runtimes.answer(call(turn, agent, question, deadline.remaining(), context));
            if (!(answer instanceof Answer.Waiting)) {
                return new ToolTrial(
                        round > 0, failureIn(answer, PATIENCE_WITH_TOOL).orElse(null));
            }
            journal.steps().stream()
                    .filter(step -> step.status() == Step.Status.WAITING)
                    .forEach(step -> journal.note(step.done(Wording.of("probe.tool-result"))));
        }
        return new ToolTrial(true, new Failure(Failure.Cause.BAD_REPLY, Wording.of("probe.endless")));
    }

    private Call call(UUID turn, Agent agent, String question, Duration timeout, TurnContext context) {
        return new Call(
                turn,
                agent,
                new ChannelId("probe"),
                ChannelPlatform.PLENUM,
                new Scene(turn, "", List.of(agent.profile()), agent.name(), null, 0, List.of(), clock.instant()),
                TemplateKey.EXPERT_CONTEXT_NOT_FOUND,
                new Prompt(Wording.of("probe.system"), List.of(), question),
                List.of(),
                timeout,
                context);
    }

    private static Optional<Failure> failureIn(Answer answer, Duration patience) {
        if (answer instanceof Answer.Failed failed) {
            return Optional.of(forATest(failed.failure(), patience));
        }
        return Reply.of(((Answer.Replied) answer).text()).text().isBlank()
                ? Optional.of(new Failure(Failure.Cause.EMPTY_REPLY, ""))
                : Optional.empty();
    }

    /** The usual words for a time-out name a setting of turns. */
    static Failure forATest(Failure failure, Duration patience) {
        return failure.cause() == Failure.Cause.TIMEOUT
                ? new Failure(Failure.Cause.TIMEOUT, Wording.of("probe.timeout", patience.toSeconds()))
                : failure;
    }

    /** A team that has nothing but the tool. */
    private static final class Lender implements Delegation {
        @Override
        public Team team() {
            return new Team(0, Map.of(), Map.of(TOOL.name(), TOOL), Map.of(), Map.of(), Map.of());
        }

        @Override
        public Verdict delegate(Step task, EnsName subAgent, int sameMessage) {
            return new NoTurnsLeft();
        }
    }
}
