package dev.plenum.engine.store;

import dev.plenum.core.EnsName;
import dev.plenum.core.Storable;
import dev.plenum.core.Wording;
import dev.plenum.engine.LockedConversation;
import dev.plenum.platform.sql.Sql;
import dev.plenum.runtime.Answer;
import dev.plenum.runtime.Step;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The stored steps of turns, in the caller's transaction. */
@Singleton
public class Steps {
    private static final String LIVE =
            "exists (select from turn t where t.conversation_id = step.conversation_id and t.number = step.turn and t.ending is null)";
    /** A sub-agent can stop to wait just as its caller gives up on it. Such a call lapses at the end of its turn. */
    private static final String SELECT = """
            select key, kind, agent, name, input, output,
                case when status in ('WAITING', 'APPROVED') and not %s then 'LAPSED' else status end as status,
                input_tokens, output_tokens, 0 as cache_read, 0 as cache_written, started_at, changed_at, decided_by,
                turn, approval, conversation_id as conversation, confirmer_id, confirmer_name
            from step left join lateral (
                select requester_id as confirmer_id, requester_name as confirmer_name from turn t
                where step.kind in ('CONFIRMATION', 'SIGN_IN') and t.conversation_id = step.conversation_id and t.number = step.turn) asked on true""".formatted(LIVE);

    private static final String WAITING = SELECT + " where status = 'WAITING' and " + LIVE;

    private final Sql sql;

    Steps(Sql sql) {
        this.sql = sql;
    }

    public List<StepTrace> of(UUID conversation) {
        return sql.list(
                SELECT + " where conversation_id = ? and kind <> 'IMAGE' order by place",
                StepTrace.class,
                conversation);
    }

    public List<StepTrace> of(UUID conversation, int turn) {
        return sql.list(
                SELECT + " where conversation_id = ? and turn = ? order by place", StepTrace.class, conversation, turn);
    }

    /** The JSON of how a hosted turn's prompt was fitted. A deletion empties it. */
    public Optional<String> outlineOf(UUID conversation, int turn) {
        return sql.first(
                "select output from step where conversation_id = ? and turn = ? and key = ? and output <> ''",
                String.class,
                conversation,
                turn,
                Step.PROMPT_KEY);
    }

    public List<StepTrace> waitingIn(UUID conversation) {
        return sql.list(WAITING + " and conversation_id = ? order by place", StepTrace.class, conversation);
    }

    /** The calls of those agents to approve, and those that one of these authors is to confirm. */
    public List<StepTrace> waitingOf(Collection<EnsName> agents, Collection<String> authors, int limit) {
        return sql.list(
                WAITING + " and coalesce(confirmer_id = any(?), agent = any(?)) order by place limit ?",
                StepTrace.class,
                authors,
                agents,
                limit);
    }

    /** The waits for an account whose person has signed in since their turn looked. */
    public List<StepTrace> signedInSince() {
        return sql.list(
                WAITING + " and kind = 'SIGN_IN' and exists (select from tool_connection c"
                        + " where c.server = step.name and c.person = confirmer_id and c.sign_in::text <> step.output) order by place",
                StepTrace.class);
    }

    public Optional<StepTrace> withApproval(UUID approval) {
        return sql.first(SELECT + " where approval = ?", StepTrace.class, approval);
    }

    public void put(LockedConversation conversation, int turn, Step step) {
        Answer.Usage usage = step.usage();
        if (step.kind() == Step.Kind.ACCOUNT) {
            // Traces may be deleted before their conversation is.
            conversation.row.useAccount();
        }
        sql.queue(
                """
                insert into step (conversation_id, turn, key, kind, agent, name, input, output, status, input_tokens,
                    output_tokens, started_at, changed_at, approval)
                values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                on conflict (conversation_id, turn, key) do update set output = excluded.output, status = excluded.status,
                    input_tokens = excluded.input_tokens, output_tokens = excluded.output_tokens, changed_at = excluded.changed_at""",
                conversation.id(),
                turn,
                step.key(),
                step.kind(),
                step.agent(),
                Storable.text(step.name()),
                Storable.text(step.input()),
                Storable.text(step.output()),
                step.status(),
                usage == null ? null : usage.inputTokens(),
                usage == null ? null : usage.outputTokens(),
                conversation.now,
                conversation.now,
                step.status() == Step.Status.WAITING ? approvalOf(conversation.id(), turn, step) : null);
    }

    public static UUID approvalOf(UUID conversation, int turn, Step step) {
        return new RowKey(conversation, turn).asId("approval " + step.key());
    }

    public void decide(LockedConversation conversation, UUID approval, Step.Status status, String by) {
        sql.queue(
                "update step set status = ?, output = ?, decided_by = ?, changed_at = ? where approval = ?",
                status,
                status == Step.Status.DENIED ? Wording.of("call.denied") : "",
                by,
                conversation.now,
                approval);
    }

    /** For a turn that has ended. Gives its calls that still waited, for a decision or to be made. */
    public List<Step> lapse(LockedConversation conversation, int turn) {
        return sql.list("""
                update step set status = 'LAPSED', output = ?, changed_at = ?
                where conversation_id = ? and turn = ? and status in ('WAITING', 'APPROVED')
                returning *, 0 as cache_read, 0 as cache_written""", Step.class, Wording.of("call.lapsed"), conversation.now, conversation.id(), turn);
    }

    /** Any step of a turn that saw a message may quote it. */
    public void forget(LockedConversation conversation, int seq) {
        sql.queue(
                "update turn set saw_deleted = true where conversation_id = ? and seen_up_to >= ?",
                conversation.id(),
                seq);
        forgetDeleted(conversation);
        forgetQuotesOf(conversation.id());
    }

    /** What agents read of it from other conversations. */
    public void forgetQuotesOf(UUID conversation) {
        sql.queue(
                "update step set output = ? where starts_with(name, 'channel_history--') and strpos(output, ?) > 0",
                Wording.of("channel_history.deleted"),
                conversation.toString());
    }

    /** A running turn needs its steps, so this is called again when a turn ends, and when it stores anything late. */
    public void forgetDeleted(LockedConversation conversation) {
        if (conversation.row.revision() == 0) {
            return;
        }
        sql.queue("""
                update step s set input = '', output = '' from turn t
                where s.conversation_id = ? and t.conversation_id = s.conversation_id and t.number = s.turn
                    and t.saw_deleted and t.ending is not null and (s.input <> '' or s.output <> '')""", conversation.id());
        sql.queue("""
                update turn set unposted_reply = null
                where conversation_id = ? and saw_deleted and ending = 'ABANDONED' and unposted_reply is not null""", conversation.id());
    }
}
