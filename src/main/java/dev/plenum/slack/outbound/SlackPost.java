package dev.plenum.slack.outbound;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.plenum.core.EnsName;
import dev.plenum.core.Wording;
import dev.plenum.engine.outbox.Post;
import dev.plenum.slack.BlockKit;
import dev.plenum.slack.Sentences;
import dev.plenum.slack.commands.ApprovalButtons;
import dev.plenum.team.Agent;
import dev.plenum.team.Team;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A post as the messages that Slack will get.
 *
 * @param mentions the people whom it notifies, as tokens; the only live ones in any message, and none in a
 *     direct conversation
 * @param icon an emoji or an address; empty for the app's own
 */
record SlackPost(Post post, List<String> parts, String mentions, String icon) {
    /** With its ending, this makes the 80 at which Slack is reported to cut. It documents no limit. */
    private static final int RELAYED_NAME_BYTES = 64;

    /** @param accountsOf an author id */
    static SlackPost of(Post post, Team team, Function<String, List<String>> accountsOf) {
        String mentions = Stream.concat(
                        post.notified().humans().stream()
                                .flatMap(name -> team.agent(name).map(Agent::slackUser).stream()),
                        post.notified().people().stream().flatMap(id -> accountsOf.apply(id).stream()))
                .filter(user -> post.directWith() == null && user.matches("[UW]\\w+"))
                .distinct()
                .map(user -> "<@" + user + ">")
                .collect(Collectors.joining(" "));
        EnsName agent = post.author().agent();
        List<String> parts = MessageSplitter.of(post.text());
        return new SlackPost(
                post,
                parts.isEmpty() ? List.of(gap("no_text")) : parts,
                mentions,
                agent == null ? "" : Icons.of(agent, team));
    }

    SlackPost leavingOut(int part, String refusal) {
        List<String> shown = new ArrayList<>(parts);
        shown.set(part, gap(refusal));
        return new SlackPost(post, shown, mentions, icon);
    }

    private static String gap(String refusal) {
        return Wording.of("notice.left-out", refusal);
    }

    /** What became of a call, for where there is no post to put it in. */
    SlackPost captionAlone() {
        return new SlackPost(post, List.of(""), mentions, icon);
    }

    /** The form of {@code chat.postMessage}. */
    Map<String, String> request(int part, @Nullable String thread, boolean withBlocks) {
        Map<String, String> form = content(part, withBlocks);
        form.putAll(Map.of("unfurl_links", "0", "unfurl_media", "0"));
        form.put("thread_ts", Objects.toString(thread, ""));
        form.put("username", username());
        form.put(icon.startsWith(":") ? "icon_emoji" : "icon_url", icon);
        form.put("metadata", Receipts.mark(post, part));
        return form;
    }

    /** The form of {@code chat.update}, which puts the last part in the place of that message. */
    Map<String, String> update(String ts, boolean withBlocks) {
        Map<String, String> form = content(parts.size() - 1, withBlocks);
        // Unlike a new post, an update is by default read as if a person had typed it.
        form.putAll(Map.of("ts", ts, "parse", "none"));
        form.putIfAbsent("blocks", "[]");
        return form;
    }

    private Map<String, String> content(int part, boolean withBlocks) {
        boolean last = part == parts.size() - 1;
        String called = last ? mentions : "";
        Post.Approval approval = last ? post.approval() : null;
        String markdown = approval == null ? parts.get(part) : (parts.get(part) + "\n" + approval.caption()).strip();
        Post.Approval buttons = approval == null || approval.settled() ? null : approval;
        String instead = buttons == null || withBlocks ? "" : "\n" + Sentences.of("approval.no-buttons");
        Map<String, String> form = new HashMap<>(
                Map.of("link_names", "0", "channel", post.channel().value()));
        form.put("text", Formatting.mrkdwn(markdown) + (called.isEmpty() ? "" : "\n" + called) + instead);
        if (withBlocks) {
            form.put("blocks", blocks(markdown, called, buttons));
        }
        return form;
    }

    private String username() {
        return switch (post.author().kind()) {
            case AGENT -> post.author().name();
            case PERSON, APP -> relayed(post.author().name());
            case PLENUM -> "";
        };
    }

    /** Slack cuts the end off a long username, and that is the part which says that it is not the person's own post. */
    static String relayed(String name) {
        CharBuffer rest = CharBuffer.wrap(name);
        UTF_8.newEncoder().encode(rest, ByteBuffer.allocate(RELAYED_NAME_BYTES), true);
        return name.substring(0, rest.position()) + (rest.hasRemaining() ? "…" : "") + " (via Plenum)";
    }

    private static String blocks(String markdown, String called, Post.@Nullable Approval approval) {
        ArrayNode blocks = BlockKit.blocks(BlockKit.typed("markdown").put("text", Formatting.markdown(markdown)));
        if (!called.isEmpty()) {
            blocks.add(BlockKit.section(called));
        }
        if (approval != null) {
            blocks.add(ApprovalButtons.of(approval));
        }
        return blocks.toString();
    }
}
