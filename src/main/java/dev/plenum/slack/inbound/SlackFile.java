package dev.plenum.slack.inbound;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plenum.core.Json;
import dev.plenum.slack.Lookups;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * One of Slack's file objects. Its id says how to find it again: it is Slack's own, or that of an email with the number
 * of an enclosure after a slash, or the address of an image on the web.
 */
public record SlackFile(JsonNode json) {
    private static final Pattern ID_IN_ADDRESS =
            Pattern.compile("^https://[^/]+\\.slack(?:-gov)?\\.com/.*?[/-](F[A-Z0-9]{6,})\\b");

    /** @param image a block, an element or an attachment */
    static SlackFile ofImage(JsonNode image) {
        String address =
                image.at("/slack_file/url").asText(image.path("image_url").asText(""));
        Matcher inAddress = ID_IN_ADDRESS.matcher(address);
        String id = Lookups.firstOf(
                image.at("/slack_file/id").asText(""), inAddress.find() ? inAddress.group(1) : "", address);
        String name = StringUtils.substringAfterLast(StringUtils.substringBefore(address, '?'), '/');
        return new SlackFile(Json.MAPPER
                .createObjectNode()
                .put("id", id)
                .put("name", Lookups.firstOf(name, "image"))
                .put("size", image.path("image_bytes").asLong()));
    }

    public static boolean isOnTheWeb(String id) {
        return id.contains("://");
    }

    /** What {@code files.info} knows it by. */
    public static String idInSlack(String id) {
        return StringUtils.substringBefore(id, '/');
    }

    public String id() {
        return field("id");
    }

    /** With the ending of what is fetched, where that is not the file itself, since the ending says how to read it. */
    public String name() {
        String name = Lookups.firstOf(field("name"), field("title"), "file");
        String title = Lookups.firstOf(field("title"), name);
        if (isCanvas()) {
            return title + ".html";
        }
        if (isList()) {
            return title + ".csv";
        }
        if (isEmail()) {
            return title + ".txt";
        }
        return hasTranscript() || isBeingTranscribed() ? name + ".vtt" : name;
    }

    public String type() {
        return Lookups.firstOf(field("mimetype"), "application/octet-stream");
    }

    /** 0 where Slack's figure is not that of what is fetched. */
    public long size() {
        return isCanvas() || isList() || isEmail() || !substitute().isEmpty() || isBeingTranscribed()
                ? 0
                : json.path("size").asLong();
    }

    /** Where to fetch what agents can use of it. Empty if Slack gives no address. */
    public String address() {
        return isCanvas()
                ? Lookups.firstOf(field("url_private"), field("url_private_download"))
                : Lookups.firstOf(substitute(), field("url_private_download"), field("url_private"));
    }

    /** Slack's own conversion of what Plenum cannot read as it is. */
    private String substitute() {
        if (type().matches("image/(hei[cf]|tiff|bmp|avif)")) {
            return Lookups.firstOf(Stream.of(1024, 960, 800, 720, 480, 360)
                    .map(width -> field("thumb_" + width))
                    .toArray(String[]::new));
        }
        if (field("filetype").matches("doc|ppt|rtf|od[tps]|pages|keynote|numbers")) {
            return field("converted_pdf");
        }
        return Lookups.firstOf(field("list_csv_download_url"), field("vtt"));
    }

    public boolean isDeleted() {
        return field("mode").equals("tombstone");
    }

    public boolean isExternal() {
        return json.path("is_external").asBoolean() || field("mode").equals("external");
    }

    public boolean isCanvas() {
        return field("filetype").matches("quip|canvas");
    }

    private boolean isList() {
        return field("filetype").equals("list");
    }

    public boolean isEmail() {
        return field("filetype").equals("email") && json.has("plain_text");
    }

    private boolean hasTranscript() {
        return !field("vtt").isEmpty();
    }

    public boolean isBeingTranscribed() {
        return !hasTranscript() && json.at("/transcription/status").asText("").equals("processing");
    }

    /** An email with its headers, all of which Slack gives without a download. */
    public String emailText() {
        String headers = BlockText.lines(Stream.of("From", "To", "Cc").map(this::addresses));
        return headers + "\nSubject: " + field("subject") + "\n\n" + field("plain_text");
    }

    private String addresses(String header) {
        String all = json.path(StringUtils.uncapitalize(header))
                .valueStream()
                .map(one -> Lookups.firstOf(
                        one.path("original").asText(""), one.path("address").asText("")))
                .collect(Collectors.joining(", "));
        return all.isEmpty() ? "" : header + ": " + all;
    }

    /** Itself, and the files that came with it if it is an email. */
    Stream<SlackFile> withEnclosures() {
        return Stream.concat(
                Stream.of(this),
                IntStream.range(0, json.path("attachments").size()).mapToObj(number -> part(id() + "/" + number)));
    }

    /** The one of {@link #withEnclosures} that has this id. */
    public SlackFile part(String id) {
        if (!id.contains("/")) {
            return this;
        }
        JsonNode enclosure = json.path("attachments").path(NumberUtils.toInt(StringUtils.substringAfter(id, '/')));
        ObjectNode file = Json.MAPPER.createObjectNode().put("id", id);
        return new SlackFile(file.put("name", enclosure.path("filename").asText(""))
                .put("mimetype", enclosure.path("mimetype").asText(""))
                .put("size", enclosure.path("size").asLong())
                .put("url_private", enclosure.path("url").asText("")));
    }

    /** What the message shows of it that is not in the file, in Slack's markup. Mostly nothing. */
    String inWords() {
        if (isDeleted()) {
            return "[deleted file]";
        }
        if (isExternal()) {
            return BlockText.link(
                    BlockText.first(json, "external_url", "url_private"), BlockText.first(json, "title", "name"));
        }
        String description = BlockText.first(json, "alt_txt");
        return description.isEmpty() || description.equals(field("name"))
                ? ""
                : BlockText.labelled("image", description);
    }

    private String field(String name) {
        return json.path(name).asText("");
    }
}
