package dev.plenum.slack.inbound;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plenum.core.EnsName;
import dev.plenum.rules.conversation.NearMisses;
import dev.plenum.slack.Listener;
import dev.plenum.slack.Markup;
import dev.plenum.slack.Sentences;
import dev.plenum.slack.SlackContext;
import dev.plenum.slack.SlackEvent;
import dev.plenum.slack.WebApiException;
import dev.plenum.slack.commands.AskButton;
import dev.plenum.slack.commands.CommandUser;
import dev.plenum.team.Channel;
import dev.plenum.team.Team;
import dev.plenum.team.TeamDirectory;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jboss.logging.Logger;

/** Tells a person, in private, the full name of the agent that they seem to have meant, and offers to ask it. */
@Singleton
class Hints implements Listener {
    private static final Logger LOG = Logger.getLogger(Hints.class);
    private static final Set<String> SPEECH = Set.of("", "thread_broadcast", "file_share");
    private static final Duration QUIET_FOR = Duration.ofHours(1);
    private static final int MOST_REMEMBERED = 20_000;
    /** A mention of a person calls that person, whatever their name. */
    private static final Markup.Resolver NO_PEOPLE = new Markup.Resolver() {
        @Override
        public String user(String id, String label) {
            return "";
        }
    };

    private final TeamDirectory directory;
    private final Cache<List<String>, Boolean> given;

    Hints(TeamDirectory directory, Clock clock) {
        this.directory = directory;
        this.given = Caffeine.newBuilder()
                .maximumSize(MOST_REMEMBERED)
                .expireAfterWrite(QUIET_FOR)
                .ticker(() -> TimeUnit.MILLISECONDS.toNanos(clock.millis()))
                .build();
    }

    @Override
    public void on(SlackEvent event, SlackContext link) {
        if (event.field("type").equals("message")
                && SPEECH.contains(event.field("subtype"))
                && !MessageContent.isFromApp(event.json())) {
            check(event, link);
        }
    }

    private void check(SlackEvent event, SlackContext link) {
        // Inbox has just read it, for this very event.
        Team team = directory.lastRead();
        Channel channel = team.channel(event.channel()).orElse(null);
        if (channel == null) {
            return;
        }
        String account = event.field("user");
        String said = Markup.toPlain(event.field("text"), NO_PEOPLE);
        List<NearMisses.Miss> misses = NearMisses.in(said, channel.roster().roles()).stream()
                .filter(miss -> isFirstHint(List.of(account, channel.id().value(), miss.typed())))
                .toList();
        if (!misses.isEmpty()) {
            link.background().execute(() -> hint(misses, event, team, channel, link));
        }
    }

    private boolean isFirstHint(List<String> key) {
        return given.asMap().putIfAbsent(key, true) == null;
    }

    private static void hint(
            List<NearMisses.Miss> misses, SlackEvent event, Team team, Channel channel, SlackContext link) {
        String account = event.field("user");
        String lines = misses.stream()
                .map(miss -> EnsName.parse(miss.typed()).flatMap(team::agent).isPresent()
                        ? Sentences.of("hint.elsewhere", miss.typed(), miss.meant())
                        : Sentences.of("hint", miss.typed(), miss.meant()))
                .collect(Collectors.joining("\n"));
        try {
            if (channel.slackConnect() || CommandUser.of(account, link).isPresent()) {
                // Under a root that has no replies yet, Slack would not show it.
                String thread = event.thread().equals(event.ts()) ? "" : event.thread();
                List<EnsName> meant =
                        misses.stream().map(NearMisses.Miss::meant).toList();
                String blocks = AskButton.under(lines, event.ts(), meant);
                link.api().postEphemeral(channel.id(), thread, account, lines, blocks);
            }
        } catch (WebApiException e) {
            LOG.debugf("Gave no hint in %s (%s).", channel.id(), e.reason());
        }
    }
}
