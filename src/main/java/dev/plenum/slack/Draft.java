package dev.plenum.slack;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.slack.api.methods.request.chat.ChatPostMessageRequest;
import dev.plenum.conversation.EnsName;
import dev.plenum.engine.Post;
import dev.plenum.team.Agent;
import dev.plenum.team.Team;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A post as the messages that Slack will get.
 *
 * @param mentions the people whom it calls in, as tokens; the only live ones in any message
 * @param icon an emoji or an address; empty for the app's own
 */
record Draft(Post post, List<String> parts, String mentions, String icon) {

    static Draft of(Post post, Team team) {
        String mentions = post.callsIn().stream()
                .flatMap(name -> team.agent(name).map(Agent::slackUser).stream())
                .filter(user -> user.matches("[UW]\\w+"))
                .distinct()
                .map(user -> "<@" + user + ">")
                .collect(Collectors.joining(" "));
        EnsName agent = post.author().agent();
        return new Draft(post, Parts.of(post.text()), mentions, agent == null ? "" : Icons.of(agent, team));
    }

    ChatPostMessageRequest request(int part, @Nullable String thread, boolean withBlocks) {
        String called = part == parts.size() - 1 ? mentions : "";
        return ChatPostMessageRequest.builder()
                .channel(post.channel().value())
                .threadTs(thread)
                .username(username())
                .iconEmoji(icon.startsWith(":") ? icon : null)
                .iconUrl(icon.startsWith("https") ? icon : null)
                .text(Formatting.mrkdwn(parts.get(part)) + (called.isEmpty() ? "" : "\n" + called))
                .blocksAsString(withBlocks ? blocks(parts.get(part), called) : null)
                .metadata(Receipts.mark(post, part))
                .linkNames(false)
                .unfurlLinks(false)
                .unfurlMedia(false)
                .build();
    }

    private @Nullable String username() {
        return switch (post.author().kind()) {
            case AGENT -> post.author().name();
            case PERSON, APP -> post.author().name() + " (via Plenum)";
            case PLENUM -> null;
        };
    }

    private static String blocks(String markdown, String called) {
        ArrayNode blocks = JsonNodeFactory.instance.arrayNode();
        blocks.addObject().put("type", "markdown").put("text", Formatting.markdown(markdown));
        if (!called.isEmpty()) {
            blocks.addObject()
                    .put("type", "section")
                    .putObject("text")
                    .put("type", "mrkdwn")
                    .put("text", called)
                    .put("verbatim", true);
        }
        return blocks.toString();
    }
}
