package dev.plenum.app.conversations;

import dev.plenum.core.Author;
import dev.plenum.core.ChannelId;
import dev.plenum.core.Message;
import dev.plenum.core.Mode;
import dev.plenum.core.Refusal;
import dev.plenum.core.TextChecks;
import dev.plenum.engine.ConversationChanges;
import dev.plenum.engine.files.Uploads;
import dev.plenum.engine.intake.Conversations;
import dev.plenum.identity.AuditLog;
import dev.plenum.identity.Caller;
import dev.plenum.team.Channel;
import dev.plenum.team.TeamDirectory;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Taking part in conversations. The engine runs its own transactions, so only a deletion opens one here. */
@ApplicationScoped
public class ConversationAccess {

    private final Conversations conversations;
    private final TranscriptAccess transcripts;
    private final DeliberationAccess deliberations;
    private final ConversationChanges changes;
    private final TeamDirectory directory;
    private final AuditLog audit;

    ConversationAccess(
            Conversations conversations,
            TranscriptAccess transcripts,
            DeliberationAccess deliberations,
            ConversationChanges changes,
            TeamDirectory directory,
            AuditLog audit) {
        this.conversations = conversations;
        this.transcripts = transcripts;
        this.deliberations = deliberations;
        this.changes = changes;
        this.directory = directory;
        this.audit = audit;
    }

    public Transcript open(Caller caller, ChannelId channel, String text) {
        return open(caller, channel, text, null, List.of(), null);
    }

    /** @param mode as it was typed; null for the channel's */
    public Transcript open(
            Caller caller,
            ChannelId channel,
            String text,
            @Nullable String mode,
            List<UUID> uploads,
            @Nullable String timeZone) {
        if (!caller.isColleague()) {
            throw Refusal.forbidden((caller.isPerson() ? "A wallet that is linked to no user" : "An agent's token")
                    + " cannot open a conversation. Use a user's token.");
        }
        if (directory.current().channel(channel).filter(Channel::isSlack).isPresent()) {
            caller.requireOperator("open a conversation in a Slack channel from outside Slack");
        }
        return transcripts.read(
                caller,
                conversations.open(
                        channel,
                        author(caller).in(checkedZone(timeZone)),
                        checked(text, uploads),
                        mode == null ? null : modeOf(mode),
                        new Uploads.Chosen(caller.id(), uploads)));
    }

    public Message write(Caller caller, UUID id, String text) {
        return write(caller, id, text, List.of(), null);
    }

    public Message write(Caller caller, UUID id, String text, List<UUID> uploads, @Nullable String timeZone) {
        DeliberationView deliberation = transcripts.readWhole(caller, id).deliberation();
        // The principal may have asked in Slack, and the rules know them by that account alone.
        Author author = deliberation != null && deliberation.mayWhisper()
                ? deliberations.principalOf(caller, id)
                : author(caller);
        return conversations.write(
                id, author.in(checkedZone(timeZone)), checked(text, uploads), new Uploads.Chosen(caller.id(), uploads));
    }

    /** @param target an agent of the room; null for all */
    public DeliberationView.Note whisper(Caller caller, UUID id, String text, @Nullable String target) {
        transcripts.readWhole(caller, id);
        return deliberations.whisper(caller, id, text, target);
    }

    public Transcript conclude(Caller caller, UUID id) {
        transcripts.readWhole(caller, id);
        conversations.conclude(id);
        return transcripts.read(caller, id);
    }

    public void summarise(Caller caller, UUID id) {
        transcripts.readWhole(caller, id);
        conversations.summarise(id);
    }

    public Transcript cancel(Caller caller, UUID id) {
        transcripts.readWhole(caller, id);
        conversations.cancel(id);
        return transcripts.read(caller, id);
    }

    public void delete(Caller caller, UUID id) {
        caller.requireOperator("delete a conversation");
        conversations.erase(
                id, channel -> audit.add(caller, AuditLog.Action.CONVERSATION_DELETED, id.toString(), "in " + channel));
    }

    public ConversationFeed follow(Caller caller, UUID id) {
        transcripts.readWhole(caller, id);
        return new ConversationFeed(() -> transcripts.readWhole(caller, id), onChange -> changes.follow(id, onChange));
    }

    private Author author(Caller caller) {
        return Author.person(
                caller.id(), caller.name(), directory.current().agents().keySet());
    }

    /** By its form alone, since a browser may know a zone that this Java does not. */
    private static @Nullable String checkedZone(@Nullable String zone) {
        if (zone != null && !zone.matches("[\\w/+:-]{1,64}")) {
            throw Refusal.invalid("The header Time-Zone must be a zone's name, such as Europe/Paris.");
        }
        return zone;
    }

    private static Mode modeOf(String typed) {
        return Stream.of(Mode.values())
                .filter(mode -> mode.toString().equals(typed))
                .findFirst()
                .orElseThrow(() -> Refusal.invalid("mode must be one of " + List.of(Mode.values()) + "."));
    }

    private static String checked(String text, List<UUID> uploads) {
        return text.isBlank() && !uploads.isEmpty() ? "" : TextChecks.message(text);
    }
}
