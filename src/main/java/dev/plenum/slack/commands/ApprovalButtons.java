package dev.plenum.slack.commands;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.slack.api.bolt.App;
import dev.plenum.app.conversations.ApprovalAccess;
import dev.plenum.core.Wording;
import dev.plenum.engine.outbox.Post;
import dev.plenum.slack.BlockKit;
import dev.plenum.slack.Listener;
import dev.plenum.slack.Sentences;
import dev.plenum.slack.SlackContext;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.UUID;

/** Approve and Deny, under the post that shows a waiting tool call. Everyone sees them, so a press is checked. */
@Singleton
public class ApprovalButtons implements Listener {
    private static final String APPROVE = "approve";
    private static final String DENY = "deny";
    private static final String SKIP = "skip";

    private final ApprovalAccess approvals;
    private final PrivateReplies replies;

    ApprovalButtons(ApprovalAccess approvals, PrivateReplies replies) {
        this.approvals = approvals;
        this.replies = replies;
    }

    public static ObjectNode of(Post.Approval approval) {
        return BlockKit.actions(
                button(approval.signIn() ? ConnectCommands.CONNECT : APPROVE, approval)
                        .put("style", "primary"),
                button(approval.signIn() ? SKIP : DENY, approval).put("style", "danger"));
    }

    private static ObjectNode button(String action, Post.Approval approval) {
        return BlockKit.button(action, approval.id().toString(), Wording.of("approval." + action));
    }

    @Override
    public void mount(App app, SlackContext link) {
        for (String action : List.of(APPROVE, DENY, SKIP)) {
            replies.onButton(app, action, link, (caller, press) -> {
                UUID approval = UUID.fromString(press.getActions().get(0).getValue());
                approvals.decide(caller, approval, action.equals(APPROVE));
                return Sentences.of("approval." + action + ".done");
            });
        }
    }
}
