package dev.plenum.slack.commands;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plenum.app.quality.RatingAccess;
import dev.plenum.core.ChannelId;
import dev.plenum.core.Refusal;
import dev.plenum.core.Thumb;
import dev.plenum.engine.feedback.Ratings;
import dev.plenum.engine.store.RowKey;
import dev.plenum.identity.SlackAccounts;
import dev.plenum.slack.Listener;
import dev.plenum.slack.Lookups;
import dev.plenum.slack.SlackContext;
import dev.plenum.slack.SlackEvent;
import dev.plenum.slack.WebApiException;
import dev.plenum.team.Channel;
import dev.plenum.team.TeamDirectory;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jboss.logging.Logger;

/** Stores a thumb on an agent's post as a rating. */
@Singleton
public class Thumbs implements Listener {
    private static final Logger LOG = Logger.getLogger(Thumbs.class);
    private static final Pattern THUMB =
            Pattern.compile("(?:(\\+1|thumbsup|thumbsup_all)|-1|thumbsdown)(?:::skin-tone-\\d)?");

    private final RatingAccess ratings;
    private final SlackAccounts accounts;
    private final TeamDirectory directory;

    private enum Rater {
        COLLEAGUE,
        OUTSIDER,
        UNHEARD
    }

    Thumbs(RatingAccess ratings, SlackAccounts accounts, TeamDirectory directory) {
        this.ratings = ratings;
        this.accounts = accounts;
        this.directory = directory;
    }

    @Override
    public void on(SlackEvent event, SlackContext link) throws WebApiException {
        Thumb thumb = thumbOf(event.field("reaction")).orElse(null);
        String author = event.field("item_user");
        // A post under an agent's name may come with no author.
        if (thumb == null
                || !event.field("type").matches("reaction_(added|removed)")
                || !(author.isEmpty() || link.api().self().wrote(author, author))) {
            return;
        }
        Rater rater = raterOf(event.field("user"), event, link);
        if (rater == Rater.UNHEARD) {
            return;
        }
        // The event does not say which thread the post is in.
        JsonNode post = link.api().message(event.channel(), event.ts());
        String thread = post.path("thread_ts").asText(event.ts());
        boolean present = event.field("type").equals("reaction_added");
        Ratings.Reaction reaction = new Ratings.Reaction(
                event.field("user"), event.ts(), event.field("reaction"), thumb, present, event.field("event_ts"));
        store(event.channel(), post, reaction)
                .filter(message -> present && thumb == Thumb.DOWN && rater == Rater.COLLEAGUE)
                .ifPresent(
                        message -> link.background().execute(() -> ComplaintForm.offer(event, thread, message, link)));
    }

    /** For a reaction whose event was missed. Its person has moved on, so they are offered no box. */
    public void recall(
            SlackEvent post, String account, String emoji, boolean present, String version, SlackContext link)
            throws WebApiException {
        Thumb thumb = thumbOf(emoji).orElse(null);
        if (thumb != null && raterOf(account, post, link) != Rater.UNHEARD) {
            store(
                    post.channel(),
                    post.json(),
                    new Ratings.Reaction(account, post.ts(), emoji, thumb, present, version));
        }
    }

    private Rater raterOf(String account, SlackEvent event, SlackContext link) throws WebApiException {
        boolean isChat = SlackEvent.isChat(event.channel());
        Optional<Channel> channel = isChat
                ? directory.current().forDirectMessages()
                : directory.current().channel(event.channel());
        if (channel.isEmpty() && !isChat) {
            return Rater.UNHEARD;
        }
        Lookups.Person person = link.lookups().requirePerson(account, event.deadline());
        if (person.isColleagueOf(link.api().self())) {
            return Rater.COLLEAGUE;
        }
        return channel.filter(Channel::slackConnect).isPresent() ? Rater.OUTSIDER : Rater.UNHEARD;
    }

    private Optional<RowKey> store(ChannelId channel, JsonNode post, Ratings.Reaction reaction) {
        boolean isLaterPart =
                post.has("username") && post.at("/metadata/event_payload/part").asInt() > 0;
        try {
            return ratings.react(
                    accounts.caller(reaction.account()),
                    channel,
                    post.path("thread_ts").asText(reaction.post()),
                    reaction.post(),
                    isLaterPart,
                    reaction);
        } catch (Refusal refusal) {
            LOG.debugf("Ignored a thumb in %s: %s", channel, refusal.getMessage());
            return Optional.empty();
        }
    }

    private static Optional<Thumb> thumbOf(String emoji) {
        Matcher name = THUMB.matcher(emoji);
        return name.matches() ? Optional.of(name.group(1) == null ? Thumb.DOWN : Thumb.UP) : Optional.empty();
    }
}
