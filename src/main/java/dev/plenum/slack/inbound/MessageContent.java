package dev.plenum.slack.inbound;

import static dev.plenum.slack.inbound.BlockText.first;
import static dev.plenum.slack.inbound.BlockText.join;
import static dev.plenum.slack.inbound.BlockText.labelled;
import static dev.plenum.slack.inbound.BlockText.lines;
import static dev.plenum.slack.inbound.BlockText.link;
import static dev.plenum.slack.inbound.BlockText.quoted;
import static dev.plenum.slack.inbound.BlockText.text;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plenum.core.EnsName;
import dev.plenum.slack.Lookups;
import dev.plenum.slack.Markup;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Gathers all that a person sees in a message, link previews aside: its words, in Slack's markup, and its files. */
final class MessageContent {
    private static final String NO_PREVIEW = "[no preview available]";

    private MessageContent() {}

    static boolean isFromApp(JsonNode message) {
        return message.hasNonNull("bot_id") || text(message, "subtype").equals("bot_message");
    }

    static boolean isHuddle(JsonNode message) {
        return text(message, "subtype").equals("huddle_thread");
    }

    static String of(JsonNode message) {
        return lines(
                ownWords(message),
                lines(attachments(message).filter(MessageContent::isQuote).map(MessageContent::quote)),
                lines(listed(message).stream().map(SlackFile::inWords)));
    }

    /** Without what it quotes, where a mention calls nobody. */
    static String ownWords(JsonNode message) {
        return lines(
                isHuddle(message) ? huddle(message.path("room")) : body(message),
                lines(attachments(message).filter(one -> !isQuote(one)).map(MessageContent::attachment)));
    }

    /** Each once, wherever in the message it stands. */
    static List<SlackFile> files(JsonNode message) {
        return listed(message).stream().filter(file -> !file.isDeleted()).toList();
    }

    static List<String> deletedFiles(JsonNode message) {
        return listed(message).stream()
                .filter(SlackFile::isDeleted)
                .map(SlackFile::id)
                .toList();
    }

    static boolean looksTheSame(JsonNode one, JsonNode other) {
        return of(one).equals(of(other)) && fileIds(one).equals(fileIds(other));
    }

    private static List<String> fileIds(JsonNode message) {
        return files(message).stream().map(SlackFile::id).toList();
    }

    private static List<SlackFile> listed(JsonNode message) {
        return List.copyOf(filesIn(message)
                .filter(file -> !file.id().isEmpty())
                .collect(Collectors.toMap(SlackFile::id, file -> file, (kept, again) -> kept, LinkedHashMap::new))
                .values());
    }

    /** @param holder a message or an attachment */
    private static Stream<SlackFile> filesIn(JsonNode holder) {
        return Stream.of(
                        Stream.concat(
                                        holder.path("files").valueStream(),
                                        Stream.of(holder.path("file"), holder.path("list")))
                                .map(SlackFile::new)
                                .flatMap(SlackFile::withEnclosures),
                        Stream.of(holder).filter(one -> one.has("image_url")).map(SlackFile::ofImage),
                        filesOfBlocks(holder.path("blocks")),
                        originals(holder).flatMap(MessageContent::filesIn),
                        attachments(holder).flatMap(MessageContent::filesIn))
                .flatMap(files -> files);
    }

    /** Icons and thumbnails beside a text are decoration, and go by their alternative text alone. */
    private static Stream<SlackFile> filesOfBlocks(JsonNode blocks) {
        return blocks.valueStream().flatMap(block -> switch (text(block, "type")) {
            case "image" -> Stream.of(SlackFile.ofImage(block));
            case "file" -> Stream.of(new SlackFile(block.path("file")));
            case "card" -> Stream.of(SlackFile.ofImage(block.path("hero_image")));
            case "carousel" -> filesOfBlocks(block.path("elements"));
            default -> filesOfBlocks(block.path("child_blocks"));
        });
    }

    private static Stream<JsonNode> attachments(JsonNode message) {
        return message.path("attachments").valueStream().filter(attachment -> !isLinkPreview(attachment));
    }

    /** A link to something in Slack itself unfurls too, and that is no web page. */
    private static boolean isLinkPreview(JsonNode attachment) {
        return Stream.of("from_url", "original_url", "app_unfurl_url", "is_app_unfurl")
                        .anyMatch(attachment::has)
                && !isQuote(attachment)
                && Stream.of("files", "list", "list_record").noneMatch(attachment::has);
    }

    private static boolean isQuote(JsonNode attachment) {
        return Stream.of("is_share", "is_msg_unfurl", "is_reply_unfurl", "is_thread_root_unfurl")
                .anyMatch(flag -> attachment.path(flag).asBoolean());
    }

    private static Stream<JsonNode> originals(JsonNode quote) {
        return quote.path("message_blocks").valueStream().map(held -> held.path("message"));
    }

    /** Blocks replace the text, and leave it as a summary at most. But rich text that Slack made only repeats it. */
    private static String body(JsonNode message) {
        String text = text(message, "text");
        String shown = join(message.path("blocks"), "\n", block -> {
            String words = BlockText.of(block);
            boolean repeats = text(block, "type").equals("rich_text")
                    && !text.isBlank()
                    && (!isFromApp(message) || letters(text).contains(letters(words)));
            return repeats ? "" : words;
        });
        return lines(shown.contains(text) ? "" : text, shown);
    }

    private static String letters(String markup) {
        return Markup.toPlain(markup, Markup.LABELS).replaceAll("[^\\p{L}\\p{N}]", "");
    }

    private static String quote(JsonNode attachment) {
        String author = Lookups.firstOf(
                shortened(first(attachment, "author_name", "author_subname")),
                attachment.has("author_id") ? "<@" + text(attachment, "author_id") + ">" : "");
        // Slack shortens the text of a long message, and keeps its blocks whole.
        String whole = lines(originals(attachment).map(MessageContent::of));
        return lines(
                labelled("quoted message", author),
                quoted(lines(
                        whole.isEmpty() ? contents(attachment) : whole,
                        lines(attachments(attachment).map(MessageContent::attachment)))));
    }

    /** An agent's full name would call it, and pointing at its post asks nothing of it. */
    private static String shortened(String author) {
        return EnsName.parse(author).isPresent() ? StringUtils.substringBefore(author, '.') : author;
    }

    private static String attachment(JsonNode attachment) {
        String body = lines(
                text(attachment, "pretext"),
                text(attachment, "author_name"),
                contents(attachment),
                text(attachment, "footer"));
        return body.isEmpty() ? text(attachment, "fallback").replace(NO_PREVIEW, "") : body;
    }

    private static String contents(JsonNode attachment) {
        String title = text(attachment, "title");
        String address = text(attachment, "title_link");
        return lines(
                title.isEmpty() || address.isEmpty() ? title : title + " (" + address + ")",
                isQuote(attachment) ? body(attachment) : text(attachment, "text"),
                join(attachment.path("fields"), "\n", field -> named(text(field, "title"), text(field, "value"))),
                isQuote(attachment) ? "" : BlockText.of(attachment.path("blocks")),
                listItem(attachment.path("list_record")),
                join(attachment.path("actions"), " ", action -> labelled("button", first(action, "text"))));
    }

    private static String listItem(JsonNode item) {
        return join(
                item.at("/record/fields"),
                "\n",
                cell -> item.path("schema")
                        .valueStream()
                        .filter(column -> text(column, "id").equals(text(cell, "column_id"))
                                || (cell.has("key") && text(column, "key").equals(text(cell, "key"))))
                        .findFirst()
                        .map(column -> named(first(column, "name"), cell(cell, column)))
                        .orElse(first(cell, "text")));
    }

    private static String cell(JsonNode cell, JsonNode column) {
        return Lookups.firstOf(
                first(cell, "rich_text", "text"),
                join(cell.path("user"), ", ", user -> "<@" + user.asText() + ">"),
                join(cell.path("channel"), ", ", channel -> "<#" + channel.asText() + ">"),
                join(
                        cell.path("select"),
                        ", ",
                        chosen -> join(
                                column.at("/options/choices"),
                                "",
                                choice -> choice.path("value").equals(chosen) ? first(choice, "label") : "")),
                join(cell.path("link"), ", ", one -> link(first(one, "original_url"), first(one, "display_name"))),
                join(cell.path("timestamp"), ", ", BlockText::time),
                first(cell, "date", "number", "checkbox", "email", "phone", "rating", "value"));
    }

    private static String huddle(JsonNode room) {
        return lines(
                labelled("huddle", first(room, "name")),
                join(room.path("participant_history"), ", ", user -> "<@" + user.asText() + ">"));
    }

    private static String named(String name, String value) {
        return name.isBlank() ? value : name + ": " + value;
    }
}
