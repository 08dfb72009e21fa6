package dev.plenum.runtime.hosted;

import dev.plenum.conversation.Reply;
import dev.plenum.prompt.Prompt;
import dev.plenum.runtime.Json;
import dev.plenum.runtime.tools.Tool;
import dev.plenum.runtime.tools.ToolCalls;
import dev.plenum.runtime.tools.ToolWording;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Tool calls for a model that has none of its own: it writes {@code Action: name("argument")}, and is told the result. */
public final class TextCalls {
    private static final String LINE_START = "(?:^|(?<=[.!?] ))[\\s>*_#`-]{0,12}";
    private static final Pattern ACTION = Pattern.compile(
            LINE_START
                    + "action[*_`]{0,3} ?:[\\s*_`]{0,12}([\\w-]{1,64})[*`]{0,3}(?: {0,3}\\((?<direct>.*)|\\s{1,8}[*_]{0,3}action input[*_]{0,3}:[*_]{0,3}(?<input>.*))?",
            Pattern.CASE_INSENSITIVE | Pattern.MULTILINE);
    private static final Pattern FINAL = Pattern.compile(
            LINE_START + "final answer[*_`]{0,3} ?(?::|$)[*_]{0,3}", Pattern.CASE_INSENSITIVE | Pattern.MULTILINE);
    private static final Pattern THOUGHT = Pattern.compile(
            "^[ *_]{0,6}(?:thought|observation)[*_]{0,3}:.*", Pattern.CASE_INSENSITIVE | Pattern.MULTILINE);
    private static final Pattern NAMED = Pattern.compile("\\w{1,40} ?[=:] ?(?=[\"'“\\d])");

    private TextCalls() {}

    /** Takes the first action. Whatever follows it is the model guessing at the result. */
    static Said read(Said said, List<Tool> tools, String key) {
        String text = Reply.of(said.text()).text();
        Matcher action = ACTION.matcher(text);
        Matcher answer = FINAL.matcher(text);
        boolean answers = answer.find();
        while (said.calls().isEmpty() && action.find() && !(answers && answer.start() < action.start())) {
            Optional<Tool> tool = tools.stream()
                    .filter(known -> known.name().equalsIgnoreCase(action.group(1)))
                    .findFirst();
            String given = StringUtils.firstNonEmpty(action.group("direct"), action.group("input"));
            if (tool.isPresent() || action.group("direct") != null) {
                String arguments = arguments(Objects.toString(given, ""), tool);
                return new Said(
                        text.substring(0, action.end()),
                        List.of(new ToolCalls.Request(
                                "call_" + key.replaceAll("\\W", "_"),
                                tool.map(Tool::name).orElse(action.group(1)),
                                arguments)),
                        said.usage());
            }
        }
        return said;
    }

    /** What follows {@code Final Answer:}, or else all but the thoughts and actions. */
    public static String answerIn(String reply) {
        String text = Reply.of(reply).text();
        Matcher answer = FINAL.matcher(text);
        String found = answer.find()
                ? text.substring(answer.end())
                : THOUGHT.matcher(ACTION.matcher(text).replaceAll("")).replaceAll("");
        return unfenced(found);
    }

    /** Drops the half of a fence that stood around the whole reply. */
    public static String unfenced(String text) {
        return (StringUtils.countMatches(text, "```") % 2 == 1 ? text.replaceFirst("```\\s*\\z", "") : text).strip();
    }

    /** The exchanges as plain turns, with the closing as the last word. */
    static Prompt write(Prompt prompt, List<Exchange> exchanges, String closing) {
        List<Prompt.Entry> entries = new ArrayList<>(prompt.messages());
        String last = prompt.turnPrompt();
        for (Exchange exchange : exchanges) {
            entries.add(Prompt.Entry.user(last));
            entries.add(Prompt.Entry.assistant(exchange.said().text()));
            last = ToolWording.of("call.observation", String.join("\n", exchange.results()));
        }
        return new Prompt(prompt.system(), entries, closing.isEmpty() ? last : last + "\n\n" + closing);
    }

    /** One bare value is the tool's first parameter. */
    private static String arguments(String written, Optional<Tool> tool) {
        String inside = written.strip().replaceFirst("\\)[^)\"'}]*$", "").strip();
        if (inside.startsWith("{")) {
            return inside;
        }
        Matcher named = NAMED.matcher(inside);
        String value = StringUtils.strip(named.lookingAt() ? inside.substring(named.end()) : inside, "\"'“”`[] ");
        return Json.write(tool.flatMap(Tool::firstParameter)
                .filter(name -> !value.isEmpty())
                .map(name -> Map.of(name, value))
                .orElse(Map.of()));
    }
}
