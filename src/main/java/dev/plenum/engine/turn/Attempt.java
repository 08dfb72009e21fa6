package dev.plenum.engine.turn;

import dev.plenum.core.Attachment;
import dev.plenum.core.Failure;
import dev.plenum.core.Message;
import dev.plenum.core.Refusal;
import dev.plenum.knowledge.Passage;
import dev.plenum.prompt.Assembler;
import dev.plenum.prompt.Prompt;
import dev.plenum.prompt.PromptInput;
import dev.plenum.rules.conversation.Event;
import dev.plenum.rules.conversation.Sessions;
import dev.plenum.runtime.AgentMemory;
import dev.plenum.runtime.AgentRuntime;
import dev.plenum.runtime.Answer;
import dev.plenum.runtime.Call;
import dev.plenum.runtime.Journal;
import dev.plenum.runtime.TurnContext;
import dev.plenum.runtime.TurnFiles;
import dev.plenum.team.Agent;
import dev.plenum.team.Channel;
import dev.plenum.template.TemplateKey;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** One attempt at a turn, in the engine or in a scenario: it makes the call, and says what the answer means. */
public record Attempt<J extends TurnJournal>(
        UUID turnId, Agent agent, Channel channel, PromptInput input, J journal, AgentMemory memory, TurnFiles files) {

    /** What an attempt gives that has found its turn over between two steps. */
    static final Answer CALLED_OFF =
            new Answer.Failed(new Failure(Failure.Cause.INTERNAL, "The turn was called off between two steps."));

    public int number() {
        return journal.turn;
    }

    /** It may block up to the turn's time-out, so no transaction may be open. */
    public Answer run(Assembler assembler, AgentRuntime runtime) {
        Map<TemplateKey, String> problems = new EnumMap<>(TemplateKey.class);
        Prompt prompt;
        try {
            prompt = assembler.assemble(input, problems);
        } catch (Refusal tooLarge) {
            return new Answer.Failed(new Failure(Failure.Cause.TOO_LONG, tooLarge.getMessage()));
        }
        problems.forEach((key, problem) -> journal.templateFailed(agent, key, problem));
        journal.sending(input, prompt, assembler);
        try {
            return journal.outcomeOf(runtime.answer(new Call(
                    turnId,
                    agent,
                    channel.id(),
                    channel.platform(),
                    input.scene(),
                    input.key(),
                    prompt,
                    input.seen(),
                    channel.timing().turnTimeout(),
                    new TurnContext(journal, memory, journal, files))));
        } catch (Journal.Stopped stopped) {
            if (stopped.getCause() instanceof RuntimeException fault) {
                throw fault;
            }
            return CALLED_OFF;
        }
    }

    public Event eventOf(Answer answer) {
        if (answer instanceof Answer.Replied reply) {
            return new Event.TurnReplied(number(), reply.text(), reply.session(), quotedIds(reply), reply.asks());
        }
        if (answer instanceof Answer.Waiting waiting && waiting.pause() != null) {
            return new Event.TurnPaused(number(), waiting.pause());
        }
        return answer instanceof Answer.Waiting waiting
                ? new Event.TurnWaiting(number(), waiting.turn())
                : new Event.TurnFailed(number(), ((Answer.Failed) answer).failure());
    }

    /** An id from a shared log is no session either. Documents are read only for a reply that could bind. */
    private Set<UUID> quotedIds(Answer.Replied reply) {
        boolean mayBind = input.scene().memorySession() == null
                && !Sessions.idsIn(Stream.of(reply.text())).isEmpty();
        Stream<String> documents = input.seen().stream()
                .flatMap(message -> message.attachments().stream())
                .filter(file -> mayBind && file.kind() == Attachment.Kind.DOCUMENT)
                .flatMap(file -> files.passages(file).stream())
                .map(Passage::text);
        return Sessions.idsIn(Stream.concat(input.seen().stream().map(Message::text), documents));
    }
}
