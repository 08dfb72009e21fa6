package dev.plenum.history.trace;

import static java.util.stream.Collectors.toMap;

import dev.plenum.core.Cost;
import dev.plenum.core.Json;
import dev.plenum.core.Message;
import dev.plenum.engine.cost.Ledger;
import dev.plenum.engine.store.ConversationRows;
import dev.plenum.engine.store.MessageRows;
import dev.plenum.engine.store.StepTrace;
import dev.plenum.engine.store.Steps;
import dev.plenum.engine.store.TimedReason;
import dev.plenum.engine.store.Trace;
import dev.plenum.engine.store.TurnRow;
import dev.plenum.engine.store.TurnRows;
import dev.plenum.engine.turn.TemplateFailures;
import dev.plenum.platform.sql.Sql;
import dev.plenum.prompt.Prompt;
import dev.plenum.rules.conversation.Reason;
import dev.plenum.team.Agent;
import dev.plenum.template.TemplateKey;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** Reads why each agent spoke, what it was sent and what came back, but for direct conversations. It checks no rights. */
@Singleton
public class Traces {
    private final ConversationRows conversations;
    private final MessageRows messages;
    private final TurnRows turns;
    private final TracedPrompts prompts;
    private final TemplateFailures failures;

    private final Steps steps;
    private final Sql sql;
    private final Ledger ledger;

    Traces(
            ConversationRows conversations,
            MessageRows messages,
            TurnRows turns,
            TracedPrompts prompts,
            TemplateFailures failures,
            Steps steps,
            Sql sql,
            Ledger ledger) {
        this.conversations = conversations;
        this.steps = steps;
        this.sql = sql;
        this.ledger = ledger;
        this.messages = messages;
        this.turns = turns;
        this.prompts = prompts;
        this.failures = failures;
    }

    @Transactional
    public List<Trace> of(UUID conversation) {
        if (conversations.isDirect(conversation)) {
            return List.of();
        }
        List<TurnRow> rows = turns.all(conversation);
        Map<Integer, String> texts = messages.all(conversation).stream().collect(toMap(Message::seq, Message::text));
        Map<Integer, Cost> costs = ledger.ofTurns(conversation);
        return rows.stream()
                .map(row -> row.trace(texts.get(row.replySeq()), costs.getOrDefault(row.number(), Cost.ZERO)))
                .toList();
    }

    /** As anyone but a deliberation's principal may see it. */
    public Optional<Prompt> prompt(UUID conversation, int number) {
        return prompt(conversation, number, false);
    }

    public Optional<Prompt> prompt(UUID conversation, int number, boolean withWhispers) {
        return conversations.isDirect(conversation) ? Optional.empty() : prompts.of(conversation, number, withWhispers);
    }

    /** Of all its turns, in the order in which they began. */
    public List<StepTrace> steps(UUID conversation) {
        return conversations.isDirect(conversation) ? List.of() : steps.of(conversation);
    }

    /** Every reason that the rules gave, oldest first, including why agents were not woken. */
    @Transactional
    public List<TimedReason> grounds(UUID conversation) {
        record Decided(String reasons, Instant decidedAt) {}
        return sql
                .list(
                        "select reasons, decided_at from decision where conversation_id = ? order by number",
                        Decided.class,
                        conversation)
                .stream()
                .flatMap(row -> Stream.of(Json.read(row.reasons(), Reason[].class))
                        .map(reason -> new TimedReason(reason, row.decidedAt())))
                .toList();
    }

    /** The agent's current overrides that failed at run time, and how. */
    @Transactional
    public Map<TemplateKey, String> templateProblems(Agent agent) {
        return failures.of(agent);
    }
}
