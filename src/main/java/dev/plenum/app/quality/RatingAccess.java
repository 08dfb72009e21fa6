package dev.plenum.app.quality;

import dev.plenum.app.conversations.Transcript;
import dev.plenum.app.conversations.TranscriptAccess;
import dev.plenum.core.Author;
import dev.plenum.core.ChannelId;
import dev.plenum.core.Message;
import dev.plenum.core.Refusal;
import dev.plenum.core.TextChecks;
import dev.plenum.core.Thumb;
import dev.plenum.engine.feedback.Ratings;
import dev.plenum.engine.feedback.Ratings.Rater;
import dev.plenum.engine.feedback.Ratings.Rating;
import dev.plenum.engine.feedback.Ratings.Reaction;
import dev.plenum.engine.store.RowKey;
import dev.plenum.history.explain.Histories;
import dev.plenum.history.search.Transcripts;
import dev.plenum.identity.Caller;
import dev.plenum.identity.OutsideIdentities;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Rating agents' messages, for any person who reads the whole conversation. */
@ApplicationScoped
@Transactional
public class RatingAccess {
    public static final int LONGEST_COMMENT = 2000;

    private final Ratings ratings;
    private final TranscriptAccess readable;
    private final Transcripts transcripts;
    private final Histories histories;
    private final OutsideIdentities identities;

    RatingAccess(
            Ratings ratings,
            TranscriptAccess readable,
            Transcripts transcripts,
            Histories histories,
            OutsideIdentities identities) {
        this.ratings = ratings;
        this.readable = readable;
        this.transcripts = transcripts;
        this.histories = histories;
        this.identities = identities;
    }

    /** @param comment null keeps the one that they gave with the same thumb */
    public void rate(Caller caller, UUID id, int seq, Thumb thumb, @Nullable String comment) {
        ratings.put(require(caller, id, seq), rater(caller), thumb, comment == null ? null : checked(comment));
    }

    public void takeBack(Caller caller, UUID id, int seq) {
        ratings.remove(require(caller, id, seq), rater(caller).ids());
    }

    public List<MessageRating> in(Caller caller, UUID id) {
        return in(caller, readable.readWhole(caller, id));
    }

    /** One for each message of an agent's, and none for whoever reads only a part. */
    public List<MessageRating> in(Caller caller, Transcript transcript) {
        if (!transcript.whole()) {
            return List.of();
        }
        Set<String> own = rater(caller).ids();
        Map<Integer, List<Rating>> given =
                ratings.in(transcript.summary().id()).stream().collect(Collectors.groupingBy(Rating::seq));
        return transcript.messages().stream()
                .filter(message -> message.author().kind() == Author.Kind.AGENT)
                .map(message -> summed(message.seq(), given.getOrDefault(message.seq(), List.of()), own))
                .toList();
    }

    /**
     * Slack must have shown the caller the post. Gives its message, unless it is no agent's or the event is no news.
     *
     * @param isLaterPart of a long message, which is known only by its first
     */
    public Optional<RowKey> react(
            Caller caller, ChannelId channel, String thread, String post, boolean isLaterPart, Reaction reaction) {
        return histories
                .at(channel, thread, post, isLaterPart)
                .filter(transcripts::isAgents)
                .filter(message -> ratings.react(message, rater(caller), reaction));
    }

    /** For a message that {@link #react} gave this caller. In a direct conversation it shares the question and the answer. */
    public void complain(Caller caller, RowKey message, String comment) {
        if (!transcripts.isAgents(message)) {
            throw Refusal.notFound("This conversation has been deleted.");
        }
        ratings.put(message, rater(caller), Thumb.DOWN, checked(comment));
    }

    private RowKey require(Caller caller, UUID id, int seq) {
        Message message = readable.readWhole(caller, id).messages().stream()
                .filter(one -> one.seq() == seq)
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("This conversation has no message " + seq + "."));
        if (message.author().kind() != Author.Kind.AGENT) {
            throw Refusal.invalid("Message " + seq + " is not an agent's, so it cannot be rated.");
        }
        return new RowKey(id, seq);
    }

    private Rater rater(Caller caller) {
        return new Rater(caller.id(), identities.authorIdsOf(caller));
    }

    private static String checked(String comment) {
        if (comment.length() > LONGEST_COMMENT) {
            throw Refusal.invalid("comment is limited to " + LONGEST_COMMENT + " characters. Shorten it.");
        }
        return TextChecks.storable("comment", comment).strip();
    }

    private static MessageRating summed(int seq, List<Rating> given, Set<String> own) {
        long up = given.stream().filter(Rating::up).count();
        Optional<Rating> yours =
                given.stream().filter(rating -> own.contains(rating.rater())).findFirst();
        return new MessageRating(
                seq,
                up,
                given.size() - up,
                yours.map(rating -> rating.up() ? "up" : "down").orElse(null),
                yours.map(Rating::comment).orElse(null));
    }
}
