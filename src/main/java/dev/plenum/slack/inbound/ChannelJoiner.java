package dev.plenum.slack.inbound;

import dev.plenum.slack.Listener;
import dev.plenum.slack.SlackContext;
import dev.plenum.slack.SlackEvent;
import dev.plenum.slack.WebApiException;
import dev.plenum.slack.connection.SlackProperties;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** Joins each new public channel whose name starts with one of {@code SLACK_JOIN_PREFIX}. */
@Singleton
public class ChannelJoiner implements Listener {
    private static final Logger LOG = Logger.getLogger(ChannelJoiner.class);
    private static final int ATTEMPTS = 3;

    private final List<String> prefixes;

    ChannelJoiner(SlackProperties properties) {
        String listed = properties.joinPrefix().orElse("").toLowerCase(Locale.ROOT);
        this.prefixes = Stream.of(listed.split(","))
                .map(prefix -> prefix.strip().replaceFirst("^#", ""))
                .filter(prefix -> !prefix.isEmpty())
                .toList();
    }

    public boolean isOn() {
        return !prefixes.isEmpty();
    }

    @Override
    public void on(SlackEvent event, SlackContext link) {
        String name = event.json().at("/channel/name").asText("").toLowerCase(Locale.ROOT);
        if (event.field("type").equals("channel_created") && prefixes.stream().anyMatch(name::startsWith)) {
            link.background().execute(() -> join(event.json().at("/channel/id").asText(), link, 1));
        }
    }

    private static void join(String channel, SlackContext link, int attempt) {
        try {
            link.api().call(slack -> slack.conversationsJoin(request -> request.channel(channel)));
        } catch (WebApiException e) {
            if (e.isLasting() || attempt == ATTEMPTS) {
                LOG.warnf("Could not join the new channel %s (%s). Invite the bot there.", channel, e.reason());
            } else {
                CompletableFuture.delayedExecutor(e.pause().toMillis(), TimeUnit.MILLISECONDS, link.background())
                        .execute(() -> join(channel, link, attempt + 1));
            }
        }
    }
}
