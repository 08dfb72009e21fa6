package dev.plenum.runtime.tools;

import dev.plenum.core.Message;
import dev.plenum.core.Storable;
import dev.plenum.core.Wording;
import dev.plenum.runtime.Call;
import dev.plenum.runtime.PastConversations;
import dev.plenum.runtime.telemetry.Spans;
import dev.plenum.team.Abilities;
import dev.plenum.team.ToolSource;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** The built-in tools by which an agent searches and reads the past conversations of the channel that it is asked in. */
record ChannelHistory(Call call) {
    private static final ToolSource SOURCE =
            new ToolSource(ToolSource.CHANNEL_HISTORY, null, List.of(), Map.of(), null, false);
    private static final String ID = "\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";
    private static final int PAGE = 20;
    private static final int LONGEST_EXCERPT = 200;
    private static final int LONGEST_MESSAGE = 4000;
    private static final int READ_AT_ONCE = 8000;

    /** None in a direct conversation, whose person may not be in the channel. */
    List<Tool> tools() {
        if (call.scene().situation().isDirect()) {
            return List.of();
        }
        List<Tool> tools = List.of(
                tool("search", this::search, List.of(), "words", "days", "before"),
                tool("read", this::read, List.of("id"), "id", "from"));
        return tools.stream().map(new Guards(call, SOURCE, tools)::on).toList();
    }

    private Tool tool(
            String verb,
            BiFunction<PastConversations, Map<String, Object>, Tool.Result> action,
            List<String> required,
            String... parameters) {
        String name = SOURCE.name() + Abilities.Grant.SEPARATOR + verb;
        Map<String, Object> schema = new TreeMap<>(Tool.schema(name, parameters));
        schema.put("required", required);
        return new Tool(
                name,
                Wording.of(name),
                schema,
                Tool.Care.REPEATABLE,
                (invocation, arguments, deadline) -> call.context()
                        .delegation()
                        .past()
                        .map(past -> action.apply(past, arguments))
                        .orElseGet(() -> Tool.Result.failure(Wording.of("channel_history.not-here"))));
    }

    private Tool.Result search(PastConversations past, Map<String, Object> arguments) {
        String words = Storable.text(StringUtils.left(Tool.text(arguments, "words"), LONGEST_EXCERPT));
        String days = Tool.text(arguments, "days");
        String before = Tool.text(arguments, "before");
        if (!days.matches("|\\d{1,5}(\\.\\d+)?") || !before.matches("|" + ID)) {
            return Tool.Result.failure(Wording.of("channel_history.bad-search"));
        }
        Duration back = Duration.ofMinutes(
                Math.round(NumberUtils.toDouble(days) * Duration.ofDays(1).toMinutes()));
        PastConversations.Query query = new PastConversations.Query(
                call.channel(),
                call.scene().conversationId(),
                words.isEmpty() ? null : words,
                back.isZero() ? Instant.EPOCH : call.scene().now().minus(back),
                before.isEmpty() ? null : UUID.fromString(before));
        List<PastConversations.Found> found = Spans.search(SOURCE.name(), words, () -> past.search(query, PAGE + 1));
        if (found.isEmpty()) {
            return Tool.Result.of(Wording.of("channel_history.none"));
        }
        // In front, where the cut of a long result spares it.
        String more = found.size() > PAGE
                ? " " + Wording.of("channel_history.older", found.get(PAGE - 1).id())
                : "";
        return Tool.Result.of(Wording.of("channel_history.found")
                + more
                + found.stream()
                        .limit(PAGE)
                        .map(one -> "\n"
                                + Wording.of(
                                        "channel_history.entry",
                                        one.id(),
                                        minute(one.createdAt()),
                                        one.standing(),
                                        one.author(),
                                        line(one.opening(), LONGEST_EXCERPT),
                                        line(one.lastReply(), LONGEST_EXCERPT)))
                        .collect(Collectors.joining()));
    }

    private Tool.Result read(PastConversations past, Map<String, Object> arguments) {
        String id = Tool.text(arguments, "id");
        List<Message> messages = id.matches(ID) ? past.read(call.channel(), UUID.fromString(id)) : List.of();
        if (messages.isEmpty()) {
            return Tool.Result.failure(Wording.of("channel_history.unknown"));
        }
        StringBuilder lines = new StringBuilder();
        int next = Math.max(1, (int) NumberUtils.toDouble(Tool.text(arguments, "from")));
        for (; next <= messages.size() && lines.length() < READ_AT_ONCE; next++) {
            Message message = messages.get(next - 1);
            lines.append('\n')
                    .append(Wording.of(
                            "channel_history.message",
                            next,
                            minute(message.createdAt()),
                            message.author().name(),
                            line(message.caption(), LONGEST_MESSAGE)));
        }
        String more = next <= messages.size() ? " " + Wording.of("channel_history.later", next) : "";
        return Tool.Result.of(
                Wording.of("channel_history.thread", UUID.fromString(id), messages.size()) + more + lines);
    }

    /** So that no text can pass for another entry. */
    private static String line(String text, int longest) {
        return Storable.text(StringUtils.abbreviate(StringUtils.normalizeSpace(text), longest));
    }

    private static Instant minute(Instant time) {
        return time.truncatedTo(ChronoUnit.MINUTES);
    }
}
