package dev.plenum.slack.inbound;

import dev.plenum.core.Author;
import dev.plenum.core.ChannelId;
import dev.plenum.core.Mode;
import dev.plenum.engine.intake.DirectChats;
import dev.plenum.engine.intake.IncomingMessage;
import dev.plenum.slack.Lookups;
import dev.plenum.slack.Memberships;
import dev.plenum.slack.Sentences;
import dev.plenum.slack.SlackContext;
import dev.plenum.slack.SlackEvent;
import dev.plenum.slack.WebApiException;
import dev.plenum.team.Channel;
import dev.plenum.team.ChannelKind;
import dev.plenum.team.Team;
import dev.plenum.team.settings.Setting;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jboss.logging.Logger;

/** Decides who is answered in their chat with the app, and tells the others why not. */
@Singleton
class DirectInbox {
    private static final Logger LOG = Logger.getLogger(DirectInbox.class);
    private static final int MOST_SUGGESTED = 5;

    private final DirectChats chats;

    private enum Obstacle {
        NOBODY_ANSWERS,
        GUEST,
        OUTSIDER
    }

    DirectInbox(DirectChats chats) {
        this.chats = chats;
    }

    /** Gives whether an open conversation has the message. */
    boolean receive(IncomingMessage message, SlackEvent event, SlackContext link, Team team) throws WebApiException {
        if (message.author().kind() != Author.Kind.PERSON) {
            return false;
        }
        String account = event.field("user");
        Lookups.Person person = link.lookups().requirePerson(account, event.deadline());
        boolean isOutsider = !person.isColleagueOf(link.api().self());
        Channel channel =
                team.forDirectMessages().filter(DirectInbox::canAnswer).orElse(null);
        if (isOutsider && (channel == null || !channel.slackConnect())) {
            turnAway(Obstacle.OUTSIDER, message, account, link, List.of());
        } else if (channel == null) {
            turnAway(Obstacle.NOBODY_ANSWERS, message, account, link, staffed(team));
        } else if (!isOutsider && person.isGuest() && !channel.directMessages().guests()) {
            turnAway(Obstacle.GUEST, message, account, link, staffed(team));
        } else {
            return hear(message, channel, link);
        }
        return false;
    }

    List<ChannelId> allChats() {
        return chats.latest(Integer.MAX_VALUE);
    }

    private boolean hear(IncomingMessage message, Channel channel, SlackContext link) {
        DirectChats.Result result = chats.receive(message, SlackEvent.timeOf(message.id()), channel);
        if (result == DirectChats.Result.OVER_LIMIT) {
            String text =
                    Sentences.of("direct.over-limit", channel.settings().count(Setting.MAX_OPEN_DIRECT_CONVERSATIONS));
            link.background().execute(() -> say(text, message, link));
        }
        return result == DirectChats.Result.HEARD;
    }

    private void turnAway(
            Obstacle obstacle, IncomingMessage message, String account, SlackContext link, List<Channel> staffed) {
        if (chats.tell(message.channel(), obstacle.name())) {
            link.background().execute(() -> {
                String text = Sentences.of("direct." + obstacle)
                        + (obstacle == Obstacle.OUTSIDER ? "" : " " + whereToAsk(account, staffed, link));
                if (!say(text, message, link)) {
                    chats.untell(message.channel());
                }
            });
        }
    }

    /** It names only channels that the person is in, or that any colleague can join. */
    private static String whereToAsk(String account, List<Channel> staffed, SlackContext link) {
        Set<ChannelId> theirs;
        try {
            theirs = Memberships.of(account, link.api());
        } catch (WebApiException e) {
            return Sentences.of("direct.ask-anywhere");
        }
        boolean mayJoin = Optional.ofNullable(link.lookups().person(account).getNow(null))
                .filter(person -> !person.isGuest())
                .isPresent();
        String links = staffed.stream()
                .filter(channel -> theirs.contains(channel.id()) || (mayJoin && channel.kind() == ChannelKind.PUBLIC))
                .sorted(Comparator.comparing(channel -> !theirs.contains(channel.id())))
                .limit(MOST_SUGGESTED)
                .map(channel -> Sentences.of("home.channel", channel.id()))
                .collect(Collectors.joining(", "));
        return links.isEmpty()
                ? Sentences.of("direct.ask-anywhere")
                : Sentences.of("direct.ask-in", new Sentences.Marked(links));
    }

    private static boolean say(String text, IncomingMessage message, SlackContext link) {
        try {
            link.api()
                    .call(slack -> slack.chatPostMessage(
                            request -> request.channel(message.channel().value())
                                    .threadTs(message.thread())
                                    .text(text)));
            return true;
        } catch (WebApiException e) {
            LOG.warnf("Could not tell %s why its message gets no answer (%s).", message.channel(), e.reason());
            return false;
        }
    }

    private static List<Channel> staffed(Team team) {
        return team.channels().values().stream()
                .filter(channel -> channel.isSlack() && canAnswer(channel))
                .toList();
    }

    private static boolean canAnswer(Channel channel) {
        return channel.mode() == Mode.DELIBERATION
                || channel.roster().facilitator().isPresent();
    }
}
