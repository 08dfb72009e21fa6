package dev.plenum.knowledge;

import dev.plenum.core.ChannelId;
import dev.plenum.core.EnsName;
import dev.plenum.core.Json;
import dev.plenum.core.Refusal;
import dev.plenum.platform.sql.Sql;
import dev.plenum.team.ChannelRenamed;
import dev.plenum.team.edit.TeamEditor;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Clock;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** Stores verified answers, and keeps a document of one passage for each. The caller checks rights and locks the team. */
@Singleton
@Transactional
public class VerifiedAnswers {
    private static final int MOST_PROPOSALS = 200;
    private static final String REVIEW_AT = "vouched_at + review_days * interval '24 hours'";

    private final Sql sql;
    private final TeamEditor editor;
    private final Clock clock;

    VerifiedAnswers(Sql sql, TeamEditor editor, Clock clock) {
        this.sql = sql;
        this.editor = editor;
        this.clock = clock;
    }

    public List<VerifiedAnswer> of(EnsName agent) {
        return where("agent = ?", agent);
    }

    public VerifiedAnswer get(EnsName agent, UUID id) {
        return where("agent = ? and id = ?", agent, id).stream()
                .findFirst()
                .orElseThrow(() -> Refusal.notFound(agent + " has no verified answer or proposal with this id."));
    }

    /** Leaves out the agents for which nothing waits. */
    public List<VerifiedAnswer.Waiting> waiting(Collection<EnsName> agents) {
        return sql.list(
                "select agent, count(*) - count(vouched_at) as proposed, count(vouched_at) as due from verified_answer"
                        + " where agent = any(?) and (vouched_at is null or " + REVIEW_AT
                        + " <= ?) group by agent order by agent",
                VerifiedAnswer.Waiting.class,
                agents,
                clock.instant());
    }

    /** The same proposal from the same person is kept once. */
    public VerifiedAnswer propose(EnsName agent, ChannelId channel, VerifiedAnswer.Draft draft, String by) {
        List<VerifiedAnswer> proposals = where("agent = ? and vouched_at is null", agent);
        for (VerifiedAnswer earlier : proposals) {
            if (by.equals(earlier.proposedBy())
                    && channel.equals(earlier.channel())
                    && earlier.question().equals(draft.question())
                    && earlier.answer().equals(draft.answer())) {
                return earlier;
            }
        }
        if (proposals.size() >= MOST_PROPOSALS) {
            throw Refusal.conflict(MOST_PROPOSALS + " proposals wait for the owner of " + agent
                    + " already. Ask them to go through those first.");
        }
        return get(agent, insert(agent, channel, draft, by));
    }

    public VerifiedAnswer add(EnsName agent, @Nullable ChannelId channel, VerifiedAnswer.Draft draft, String by) {
        return vouch(get(agent, insert(agent, channel, draft, null)), draft, by);
    }

    /** It takes the place of another verified answer to that question with the same reach, which would contradict it. */
    public VerifiedAnswer vouch(VerifiedAnswer earlier, VerifiedAnswer.Draft draft, String by) {
        requireReach(earlier.channel(), draft);
        editor.alongside(() -> {
            sql.change(
                    """
    update verified_answer set question = ?, answer = ?, everywhere = ?, review_days = ?, vouched_by = ?, vouched_at = ?
    where id = ?""",
                    draft.question(),
                    draft.answer(),
                    draft.everywhere(),
                    draft.reviewDays(),
                    by,
                    clock.instant(),
                    earlier.id());
            sql.change("""
    delete from verified_answer other using verified_answer kept
    where kept.id = ? and other.id <> kept.id and other.agent = kept.agent and other.vouched_at is not null
      and lower(other.question) = lower(kept.question) and other.everywhere = kept.everywhere
      and (kept.everywhere or other.channel = kept.channel)""", earlier.id());
            publish(get(earlier.agent(), earlier.id()));
            return true;
        });
        return get(earlier.agent(), earlier.id());
    }

    public void remove(VerifiedAnswer answer) {
        editor.alongside(() -> sql.change("delete from verified_answer where id = ?", answer.id()) > 0);
    }

    /** A new channel that takes a removed one's id gets none of its answers. */
    void move(@Observes ChannelRenamed channel) {
        sql.change("update verified_answer set channel = ? where channel = ?", channel.to(), channel.from());
        where("channel = ? and vouched_at is not null", channel.to()).forEach(this::publish);
    }

    private UUID insert(
            EnsName agent, @Nullable ChannelId channel, VerifiedAnswer.Draft draft, @Nullable String proposer) {
        requireReach(channel, draft);
        UUID id = UUID.randomUUID();
        sql.change(
                """
    insert into verified_answer (id, agent, question, answer, channel, everywhere, review_days, proposed_by, created_at)
    values (?, ?, ?, ?, ?, ?, ?, ?, ?)""",
                id,
                agent,
                draft.question(),
                draft.answer(),
                channel,
                draft.everywhere(),
                draft.reviewDays(),
                proposer,
                clock.instant());
        return id;
    }

    private static void requireReach(@Nullable ChannelId channel, VerifiedAnswer.Draft draft) {
        if (channel == null && !draft.everywhere()) {
            throw Refusal.invalid(
                    "This answer has no channel of its own. Save it with a channel, or for use everywhere.");
        }
    }

    /** Its document has no file to read. Each version has a new path, so an index drops the last one at once. */
    private void publish(VerifiedAnswer answer) {
        Passage.Verified mark = new Passage.Verified(
                Objects.requireNonNull(answer.vouchedBy()),
                Objects.requireNonNull(answer.vouchedAt()),
                answer.everywhere()
                        ? null
                        : Objects.requireNonNull(answer.channel()).value());
        sql.change("delete from documents where answer_id = ?", answer.id());
        sql.change("""
    insert into documents (agent, path, title, content, uploaded, state, chunks, answer_id, verified)
    values (?, gen_random_uuid(), 'Verified answer', '', true, 'READY', 1, ?, ?)""", answer.agent(), answer.id(), Json.write(mark));
        sql.change(
                "insert into chunk (document_id, reading, heading, page, text) select id, reading, ?, 0, ? from documents where answer_id = ?",
                answer.question(),
                answer.answer(),
                answer.id());
    }

    private List<VerifiedAnswer> where(String condition, Object... values) {
        return sql.list(
                "select id, agent, question, answer, channel, everywhere, review_days, proposed_by, vouched_by, vouched_at, created_at, "
                        + REVIEW_AT + " as review_at, case when vouched_at is null then 'proposed' when " + REVIEW_AT
                        + " > ? then 'verified' else 'due' end as state"
                        + " from verified_answer where " + condition,
                VerifiedAnswer.class,
                ArrayUtils.insert(0, values, clock.instant()));
    }
}
