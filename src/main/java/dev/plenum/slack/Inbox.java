package dev.plenum.slack;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plenum.conversation.Author;
import dev.plenum.conversation.Refusal;
import dev.plenum.engine.Conversations;
import dev.plenum.engine.Incoming;
import dev.plenum.team.Directory;
import dev.plenum.team.Team;
import jakarta.annotation.Priority;
import jakarta.inject.Singleton;
import java.util.concurrent.CompletableFuture;
import org.jboss.logging.Logger;

/** Decides what an event means, and tells the engine. When {@link #on} returns, that has been committed. */
@Singleton
@Priority(1)
class Inbox implements Listener {
    private static final Logger LOG = Logger.getLogger(Inbox.class);

    private final Conversations conversations;
    private final Directory directory;

    Inbox(Conversations conversations, Directory directory) {

        this.conversations = conversations;
        this.directory = directory;
    }

    @Override
    public void on(Event event, Link link) throws CallFailed {
        String type = event.field("type");
        // A mention also comes as a message with the same ts, which the engine stores once. An edit repeats it.
        boolean mention = type.equals("app_mention") && !event.json().has("edited");
        if (!(type.equals("message") || mention) || event.ts().isEmpty()) {
            return;
        }
        Team team = directory.current();
        if (team.channel(event.channel()).isEmpty()) {
            LOG.debugf("Ignored a message in %s, which is not one of the team's channels.", event.channel());
            return;
        }
        try {
            route(event, new Names(link.lookups(), link.api().self(), team, event));
        } catch (Refusal refusal) {
            // It would be refused again, so it is acknowledged.
            LOG.warnf("Ignored message %s in %s: %s", event.ts(), event.channel(), refusal.getMessage());
        }
    }

    private void route(Event event, Names names) {
        switch (event.field("subtype")) {
            case "", "bot_message", "thread_broadcast", "file_share", "me_message" -> receive(event, names);
            case "message_changed" -> change(event, names);
            case "message_deleted" -> conversations.delete(event.channel(), event.ts());
            case "channel_purpose", "group_purpose" ->
                names.lookups().describe(event.channel(), event.field("purpose"));
            default -> LOG.debugf("Ignored a %s in %s: it is not speech.", event.field("subtype"), event.channel());
        }
    }

    private void receive(Event event, Names names) {
        JsonNode message = event.message();
        String markup = Content.of(message);
        if (names.isOurs(message) || markup.isBlank()) {
            return;
        }
        CompletableFuture<String> described =
                names.lookups().channel(event.channel().value());
        Author author = names.author(message);
        String text = Markup.toPlain(markup, names);
        // The first turn should know the channel's purpose.
        event.deadline().await(described);
        if (!text.isBlank()) {
            conversations.receive(
                    new Incoming(event.channel(), event.thread(), event.ts(), author, text, names.mentionsUs(markup)));
        }
    }

    private void change(Event event, Names names) {
        JsonNode message = event.message();
        if (message.path("subtype").asText("").equals("tombstone")) {
            // How Slack reports that a root with replies was deleted.
            conversations.delete(event.channel(), event.ts());
            return;
        }
        String markup = Content.of(message);
        // A link preview also counts as a change, with nobody editing.
        if (names.isOurs(message) || markup.equals(Content.of(event.json().path("previous_message")))) {
            return;
        }
        String text = Markup.toPlain(markup, names);
        if (!text.isBlank()) {
            conversations.edit(event.channel(), event.ts(), text);
        }
    }
}
