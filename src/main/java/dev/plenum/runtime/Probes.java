package dev.plenum.runtime;

import dev.plenum.conversation.ChannelId;
import dev.plenum.conversation.EnsName;
import dev.plenum.conversation.Failure;
import dev.plenum.conversation.Reply;
import dev.plenum.conversation.Wording;
import dev.plenum.prompt.Prompt;
import dev.plenum.prompt.Scene;
import dev.plenum.prompt.TemplateKey;
import dev.plenum.team.Abilities;
import dev.plenum.team.Agent;
import dev.plenum.team.Model;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/** Tries a model or a remote agent with one short call, made the way that a turn makes it. */
@Singleton
public class Probes {
    private static final EnsName STAND_IN = new EnsName("probe.plenum.eth");
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Runtimes runtimes;
    private final Clock clock;

    Probes(Runtimes runtimes, Clock clock) {
        this.runtimes = runtimes;
        this.clock = clock;
    }

    /** @param detail what happened, for a person; never a key */
    public record Result(boolean works, String detail) {}

    public Result of(Model model) {
        return of(Agent.bare(STAND_IN, "", model, Abilities.NONE));
    }

    public Result of(Agent agent) {
        Scene scene = new Scene(
                UUID.randomUUID(), "", List.of(agent.profile()), agent.name(), null, 0, List.of(), clock.instant());
        Prompt prompt = new Prompt(Wording.of("probe.system"), List.of(), Wording.of("probe.question"));
        long began = System.nanoTime();
        Answer answer = runtimes.answer(new Call(
                UUID.randomUUID(),
                agent,
                new ChannelId("probe"),
                scene,
                TemplateKey.EXPERT_CONTEXT_NOT_FOUND,
                prompt,
                List.of(),
                PATIENCE,
                TurnContext.alone()));
        if (answer instanceof Answer.Failed failed) {
            return failure(failed.failure());
        }
        if (Reply.of(((Answer.Replied) answer).text()).text().isBlank()) {
            return failure(new Failure(Failure.Cause.EMPTY_REPLY, ""));
        }
        return new Result(
                true,
                Wording.of(
                        "probe.works",
                        Duration.ofNanos(System.nanoTime() - began).toMillis()));
    }

    private static Result failure(Failure failure) {
        return new Result(
                false,
                Wording.of("probe.fails", Wording.of("cause." + failure.cause()), failure.detail())
                        .strip());
    }
}
