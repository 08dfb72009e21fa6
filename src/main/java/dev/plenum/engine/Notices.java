package dev.plenum.engine;

import dev.plenum.engine.outbox.ApprovalPosts;
import dev.plenum.engine.outbox.Outbox;
import dev.plenum.engine.outbox.Post;
import dev.plenum.engine.store.MessageRows;
import dev.plenum.engine.store.Steps;
import dev.plenum.platform.sql.Sql;
import dev.plenum.rules.conversation.Effect;
import dev.plenum.rules.conversation.Wait;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.stream.Stream;

/** Plenum's own lines in a conversation, stored in the caller's transaction. */
@Singleton
public class Notices {
    private final Sql sql;
    private final MessageRows messages;
    private final Steps steps;
    private final Outbox outbox;
    private final ApprovalPosts approvalPosts;

    Notices(Sql sql, MessageRows messages, Steps steps, Outbox outbox, ApprovalPosts approvalPosts) {
        this.approvalPosts = approvalPosts;
        this.sql = sql;
        this.messages = messages;
        this.steps = steps;
        this.outbox = outbox;
    }

    public void announce(LockedConversation conversation, int afterSeq, String text) {
        keep(conversation, afterSeq, text);
        outbox.addNotice(conversation, text, Post.Notified.NOBODY);
    }

    void remind(LockedConversation conversation, int afterSeq, Effect.Remind reminder) {
        keep(conversation, afterSeq, reminder.text());
        outbox.putFirst(conversation);
        outbox.addNotice(conversation, reminder.text(), awaited(conversation, reminder.waits()));
    }

    /** For the transcript alone. */
    public void keep(LockedConversation conversation, int afterSeq, String text) {
        sql.queue(
                "insert into notice values (?, ?, ?, ?, ?)",
                conversation.id(),
                conversation.row.nextPlace().number(),
                afterSeq,
                text,
                conversation.now);
    }

    private Post.Notified awaited(LockedConversation conversation, List<Wait> waits) {
        return new Post.Notified(
                waits.stream()
                        .filter(wait -> wait.kind() == Wait.Kind.PERSON)
                        .flatMap(wait -> wait.agents().stream())
                        .toList(),
                waits.stream().flatMap(wait -> people(conversation, wait)).toList());
    }

    private Stream<String> people(LockedConversation conversation, Wait wait) {
        return switch (wait.kind()) {
            case ANSWER -> messages.lastPerson(conversation.id(), wait.number()).stream();
            case PERSON -> Stream.empty();
            case APPROVAL ->
                steps.waitingIn(conversation.id()).stream()
                        .filter(call -> call.turn() == wait.number())
                        .flatMap(call -> approvalPosts.deciderIds(conversation, call.turn(), call.step()).stream());
        };
    }
}
