package dev.plenum.slack.inbound;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plenum.slack.Lookups;
import dev.plenum.slack.Markup;
import java.time.Instant;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;

/** What a block or one of its elements shows, in Slack's markup. */
final class BlockText {
    /** Where blocks hold their text, from top to bottom. Slack keeps to these names, so a new type is read too. */
    private static final String[] SHOWN = {
        "title",
        "subtitle",
        "caption",
        "label",
        "name",
        "text",
        "body",
        "description",
        "details",
        "output",
        "fields",
        "element",
        "elements",
        "child_blocks",
        "tasks",
        "sources",
        "accessory",
        "subtext",
        "hint",
        "actions"
    };

    private static final int MOST_INDENT = 8;

    private BlockText() {}

    /** @param node a block, an element, a text, or a list of those */
    static String of(JsonNode node) {
        if (node.isArray()) {
            return join(node, "\n", BlockText::of);
        }
        if (!node.isObject()) {
            return Markup.escape(node.asText(""));
        }
        JsonNode children = node.path("elements");
        return switch (text(node, "type")) {
            case "mrkdwn", "plain_text" -> text(node, "text");
            case "text" -> styled(node);
            case "raw_number" -> first(node, "text", "value");
            case "color" -> first(node, "value");
            case "link", "url", "message_mention", "attachment_mention" ->
                link(first(node, "url"), first(node, "text"));
            case "user" -> "<@" + text(node, "user_id") + ">";
            case "channel" -> "<#" + text(node, "channel_id") + ">";
            case "usergroup" -> "<!subteam^" + text(node, "usergroup_id") + ">";
            case "team" -> first(node, "team_id");
            case "broadcast" -> "<!" + text(node, "range") + ">";
            case "emoji" -> ":" + text(node, "name") + ":";
            case "date" -> Lookups.firstOf(first(node, "fallback"), time(node.path("timestamp")));
            case "canvas" -> labelled("canvas", first(node, "text", "label", "url", "file_id"));
            case "image" -> lines(first(node, "title"), first(node, "alt_text"));
            case "video" ->
                lines(
                        labelled("video", link(first(node, "title_url", "video_url"), first(node, "title"))),
                        first(node, "description"),
                        first(node, "author_name"));
            case "call" -> labelled("call", first(node.at("/call/v1"), "name", "join_url"));
            case "button", "workflow_button" -> labelled("button", first(node, "text"));
            case "static_select", "external_select" -> labelled("menu", first(node, "initial_option", "placeholder"));
            case "checkboxes", "radio_buttons" -> join(node.path("options"), "\n", option -> option(option, node));
            case "datepicker", "timepicker", "plain_text_input", "number_input", "rich_text_input" ->
                first(node, "initial_date", "initial_time", "initial_value");
            case "context_actions", "overflow" -> "";
            case "context", "actions" -> join(children, " ", BlockText::of);
            case "rich_text_section" -> inline(children);
            case "rich_text_quote" -> quoted(inline(children));
            case "rich_text_preformatted" -> "```\n" + inline(children) + "\n```";
            case "rich_text_list" -> list(node);
            case "table", "data_table" -> lines(first(node, "caption"), join(node.path("rows"), "\n", BlockText::row));
            case "data_visualization" -> lines(labelled("chart", first(node, "title")), chart(node.path("chart")));
            case "task_card" -> lines(shown(node), first(node, "status"));
            default -> shown(node);
        };
    }

    private static String shown(JsonNode node) {
        return lines(Stream.of(SHOWN).map(field -> of(node.path(field))));
    }

    /** Of all styles, only this one changes what the words mean. */
    private static String styled(JsonNode node) {
        return node.at("/style/strike").asBoolean() ? "~" + first(node, "text") + "~" : of(node.path("text"));
    }

    private static String inline(JsonNode elements) {
        return elements.valueStream().map(BlockText::of).collect(Collectors.joining());
    }

    private static String list(JsonNode list) {
        String indent = "  "
                .repeat(Math.max(0, Math.min(MOST_INDENT, list.path("indent").asInt())));
        boolean numbered = text(list, "style").equals("ordered");
        return lines(IntStream.range(0, list.path("elements").size())
                .mapToObj(i -> indent
                        + (numbered ? (list.path("offset").asInt() + i + 1) + ". " : "• ")
                        + of(list.path("elements").path(i))));
    }

    /** An empty cell keeps its place, or those after it would fall under the wrong column. */
    private static String row(JsonNode cells) {
        return cells.valueStream()
                .map(cell -> of(cell).strip().replace('\n', ' '))
                .collect(Collectors.joining(" | "));
    }

    private static String option(JsonNode option, JsonNode group) {
        boolean chosen = Stream.concat(
                        Stream.of(group.path("initial_option")),
                        group.path("initial_options").valueStream())
                .anyMatch(initial -> text(initial, "value").equals(text(option, "value")));
        return (chosen ? "[x] " : "[ ] ") + of(option);
    }

    private static String chart(JsonNode chart) {
        return lines(
                points(chart.path("segments")),
                join(chart.path("series"), "\n", series -> first(series, "name") + ": " + points(series.path("data"))),
                first(chart.path("axis_config"), "x_label"),
                first(chart.path("axis_config"), "y_label"));
    }

    private static String points(JsonNode points) {
        return join(points, ", ", point -> first(point, "label") + " = " + first(point, "value"));
    }

    static String time(JsonNode seconds) {
        return Instant.ofEpochSecond(NumberUtils.toInt(seconds.asText())).toString();
    }

    /** The first of these fields that shows anything. */
    static String first(JsonNode node, String... fields) {
        return Lookups.firstOf(
                Stream.of(fields).map(field -> of(node.path(field))).toArray(String[]::new));
    }

    static String labelled(String kind, String label) {
        return label.isBlank() ? "[" + kind + "]" : "[" + kind + ": " + label + "]";
    }

    static String link(String url, String label) {
        return url.isEmpty() ? label : "<" + url.replace("|", "%7C").replace(" ", "%20") + "|" + label + ">";
    }

    static String quoted(String text) {
        return text.lines().map(line -> "&gt; " + line).collect(Collectors.joining("\n"));
    }

    static String join(JsonNode array, String separator, Function<JsonNode, String> reader) {
        return array.valueStream().map(reader).filter(text -> !text.isBlank()).collect(Collectors.joining(separator));
    }

    static String lines(String... lines) {
        return lines(Stream.of(lines));
    }

    static String lines(Stream<String> lines) {
        return lines.filter(line -> !line.isBlank()).collect(Collectors.joining("\n"));
    }

    static String text(JsonNode node, String field) {
        return node.path(field).asText("");
    }
}
