package dev.plenum.app.conversations;

import dev.plenum.app.OwnAgents;
import dev.plenum.core.ChannelId;
import dev.plenum.core.Message;
import dev.plenum.core.Refusal;
import dev.plenum.engine.store.RowKey;
import dev.plenum.history.explain.Explanation;
import dev.plenum.history.explain.Explanations;
import dev.plenum.history.explain.Explanations.Scope;
import dev.plenum.history.explain.Histories;
import dev.plenum.identity.Caller;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** Asking why. An explanation holds nothing of any template, so it needs only the right to read its message. */
@ApplicationScoped
public class ExplanationAccess {
    private final Explanations explanations;
    private final TranscriptAccess transcripts;
    private final DeliberationAccess deliberations;
    private final Histories histories;

    ExplanationAccess(
            Explanations explanations,
            TranscriptAccess transcripts,
            DeliberationAccess deliberations,
            Histories histories) {
        this.explanations = explanations;
        this.transcripts = transcripts;
        this.deliberations = deliberations;
        this.histories = histories;
    }

    /** Whoever reads only a part of the conversation is told only of that part, and of their own agents. */
    @Transactional
    public Explanation explain(Caller caller, UUID id, int seq) {
        Transcript transcript = transcripts.read(caller, id);
        if (transcript.whole()) {
            return explanations.of(id, seq, whole(caller, id));
        }
        Set<Integer> part = transcript.messages().stream().map(Message::seq).collect(Collectors.toSet());
        OwnAgents theirs = transcripts.ownAgents(caller, id);
        return explanations.of(
                id,
                seq,
                new Scope(
                        message -> part.contains(message.seq()), agent -> theirs.includeAtMessage(agent, seq), false));
    }

    /**
     * Slack must have shown the caller the thread, as for {@link ThreadAccess}.
     *
     * @param byPlenum whether Plenum posted what they point at
     */
    @Transactional
    public Explanation explainInThread(Caller caller, ChannelId channel, String thread, String post, boolean byPlenum) {
        RowKey message = histories
                .at(channel, thread, post, byPlenum)
                .orElseThrow(() -> Refusal.notFound("This message is not part of a conversation."));
        return explanations.of(message.conversationId(), message.number(), whole(caller, message.conversationId()));
    }

    private Scope whole(Caller caller, UUID id) {
        boolean isPrincipal = deliberations.isPrincipal(caller, id);
        return new Scope(
                message -> !message.isNote() || (isPrincipal && message.audience() == Message.Audience.ONE_AGENT),
                agent -> true,
                true);
    }
}
