package dev.plenum.history.replay;

import static java.util.Objects.requireNonNull;

import dev.plenum.core.ChannelId;
import dev.plenum.core.Cost;
import dev.plenum.core.Json;
import dev.plenum.core.Message;
import dev.plenum.core.Refusal;
import dev.plenum.core.Reply;
import dev.plenum.engine.Rulebook;
import dev.plenum.engine.cost.Ledger;
import dev.plenum.engine.memory.MemorySessions;
import dev.plenum.engine.store.ConversationRow;
import dev.plenum.engine.store.ConversationRows;
import dev.plenum.engine.store.MessageRows;
import dev.plenum.engine.store.PromptRefs;
import dev.plenum.engine.store.RowKey;
import dev.plenum.engine.store.Steps;
import dev.plenum.engine.store.Trace;
import dev.plenum.engine.store.TurnRow;
import dev.plenum.engine.store.TurnRows;
import dev.plenum.engine.turn.TurnResolver;
import dev.plenum.history.trace.Traces;
import dev.plenum.platform.sql.Sql;
import dev.plenum.prompt.Assembler;
import dev.plenum.prompt.Assembler.Source;
import dev.plenum.prompt.ContextWindow;
import dev.plenum.prompt.Prompt;
import dev.plenum.prompt.PromptInput;
import dev.plenum.team.Agent;
import dev.plenum.team.TeamDirectory;
import dev.plenum.template.TemplateKey;
import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the prompts of an agent's earlier turns again with a draft in one template's place. It stores nothing. */
@Singleton
class PastTurns {

    /** Only rendering a turn tells whether it used a key such as {@code whisper}, so the search must end somewhere. */
    private static final int MOST_SEARCHED = 100;

    private final ConversationRows conversations;
    private final MessageRows messages;
    private final TurnRows turns;
    private final TurnResolver resolver;
    private final Steps steps;
    private final Sql sql;
    private final Traces traces;
    private final MemorySessions memories;
    private final Ledger ledger;
    private final TeamDirectory directory;
    private final Assembler assembler;

    PastTurns(
            ConversationRows conversations,
            MessageRows messages,
            TurnRows turns,
            TurnResolver resolver,
            Steps steps,
            Sql sql,
            Traces traces,
            MemorySessions memories,
            Ledger ledger,
            TeamDirectory directory,
            Assembler assembler) {
        this.conversations = conversations;
        this.messages = messages;
        this.turns = turns;
        this.resolver = resolver;
        this.steps = steps;
        this.sql = sql;
        this.traces = traces;
        this.memories = memories;
        this.ledger = ledger;
        this.directory = directory;
        this.assembler = assembler;
    }

    private record Stored(
            Trace trace,
            ChannelId channel,
            Agent agent,
            PromptInput input,
            Optional<ContextWindow.Outline> outline,
            Prompt sent,
            @Nullable UUID bound) {}

    /**
     * Those that used the draft's key, newest first. Rendering holds no transaction.
     *
     * @param wanted accepts a turn's id
     */
    List<PastTurn> latest(Replays.Edit edit, int most, Predicate<UUID> wanted) {
        return QuarkusTransaction.joiningExisting().call(() -> candidates(edit)).stream()
                .filter(place -> wanted.test(place.asId("turn")))
                .flatMap(place -> QuarkusTransaction.joiningExisting().call(() -> read(edit, place)).stream())
                .flatMap(stored -> redraft(stored, edit.draft()).stream())
                .limit(most)
                .toList();
    }

    private List<RowKey> candidates(Replays.Edit edit) {
        TemplateKey key = edit.draft().key();
        String condition = switch (key) {
            case FACILITATOR_CONCLUDE -> " and conclude_text is not null";
            case PERSONA, ENVIRONMENT, MEMORY -> " and hosting is not null";
            default -> "";
        };
        return sql.list(
                "select conversation_id, number from turn where agent = ? and ending is not null and turn_key = any(?)"
                        + condition + " and " + ConversationRows.OWNERS_TURN
                        + " order by started_at desc, conversation_id desc, number desc limit ?",
                RowKey.class,
                edit.agent().name(),
                turnKeysThatMayUse(key),
                MOST_SEARCHED);
    }

    private static List<TemplateKey> turnKeysThatMayUse(TemplateKey key) {
        return switch (key) {
            case EXPERT_CONTEXT_FOUND, EXPERT_CONTEXT_NOT_FOUND, ROUND_BLIND, ROUND_OPEN, CONCLUSION, AUDIT, REVISION ->
                List.of(key);
            default ->
                Stream.of(TemplateKey.values())
                        .filter(other -> other.isOfDeliberations() == key.isOfDeliberations())
                        .toList();
        };
    }

    private Optional<Stored> read(Replays.Edit edit, RowKey place) {
        UUID id = place.conversationId();
        TurnRow turn = turns.find(id, place.number()).orElse(null);
        if (turn == null) {
            return Optional.empty();
        }
        boolean withWhispers = edit.withWhispers().test(id);
        ConversationRow conversation = conversations.get(id);
        PromptRefs refs = requireNonNull(turn.promptRefs());
        Agent agent = Rulebook.partOf(conversation.state(), turn.number())
                .map(part -> Rulebook.playing(part, edit.agent(), directory.current()))
                .orElse(edit.agent());
        String reply = messages.one(id, turn.replySeq())
                .map(posted -> Reply.withMarkers(posted.text(), turn.unpostedMarkers()))
                .orElse(null);
        return traces.prompt(id, turn.number(), withWhispers)
                .map(sent -> new Stored(
                        turn.trace(reply, ledger.ofTurns(id).getOrDefault(turn.number(), Cost.ZERO)),
                        conversation.channel(),
                        agent,
                        resolver.input(conversation, turn, refs, resolver.transcript(conversation, refs, withWhispers)),
                        steps.outlineOf(id, turn.number()).map(json -> Json.read(json, ContextWindow.Outline.class)),
                        sent,
                        refs.memorySession() == null ? sessionAfter(conversation, turn) : null));
    }

    /** A posted reply has lost its session line, so what the agent had next shows whether it bound. */
    private @Nullable UUID sessionAfter(ConversationRow conversation, TurnRow turn) {
        for (TurnRow later : turns.all(conversation.id())) {
            PromptRefs promptRefs = later.promptRefs();
            if (later.number() > turn.number() && later.agent().equals(turn.agent()) && promptRefs != null) {
                return promptRefs.memorySession();
            }
        }
        return conversation.state().sessionOf(turn.agent());
    }

    private Optional<PastTurn> redraft(Stored stored, Source draft) {
        PromptInput input = stored.input();
        AtomicBoolean used = new AtomicBoolean();
        Assembler drafting = assembler.swapping(source -> {
            if (source.key() != draft.key()) {
                return source;
            }
            used.set(true);
            return draft;
        });
        try {
            Map<TemplateKey, String> problems = new HashMap<>();
            Prompt after = drafting.assemble(input, problems);
            if (stored.outline().isPresent()) {
                ContextWindow.Outline outline = stored.outline().get();
                String memoryNote = outline.memoryNote().isEmpty() || draft.key() != TemplateKey.MEMORY
                        ? outline.memoryNote()
                        : drafting.render(input.scene(), input.addressed(), draft, Map.of(), problems)
                                .stripTrailing();
                after = fitted(input, after, outline, memoryNote);
            }
            if (!used.get()) {
                return Optional.empty();
            }
            return Optional.of(new PastTurn(
                    stored.trace(),
                    stored.channel(),
                    stored.agent(),
                    input,
                    stored.sent(),
                    after,
                    problems.get(draft.key()),
                    stored.bound()));
        } catch (Refusal tooLargeToSend) {
            return Optional.empty();
        }
    }

    /** With the memory and the summary that the turn had, and without what it dropped. */
    private Prompt fitted(PromptInput input, Prompt whole, ContextWindow.Outline outline, String memoryNote) {
        List<Message> seen = input.seen()
                .subList(0, Math.min(input.seen().size(), whole.messages().size()));
        return new ContextWindow(
                        whole,
                        seen,
                        input.scene().openingSeq(),
                        memories.messagesIn(input.scene().agent(), outline.remembered()),
                        memoryNote,
                        outline.summaryUpTo(),
                        outline.summaryNote())
                .prompt(outline.fit());
    }
}
