package dev.plenum.runtime.grounded;

import dev.plenum.conversation.Reply;
import dev.plenum.runtime.Json;
import dev.plenum.runtime.hosted.TextCalls;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What a judge said. A part that it left out is empty. */
record Verdict(boolean accepts, double confidence, String answer, String feedback) {
    static final double UNSURE = 0.5;
    static final Verdict UNREADABLE = new Verdict(true, UNSURE, "", "");

    private static final Pattern LABEL = Pattern.compile(
            "(?:^[ >*_#`\"{\\d.)-]{0,10}|(?<=[.,;|] )[*_\"]{0,3}(?=verdict|confidence))(verdict|confidence|answer|assessment|feedback)[*_`\"]{0,3} ?(?:[:=]|$)[*_]{0,3}",
            Pattern.CASE_INSENSITIVE | Pattern.MULTILINE);
    private static final Pattern WORD = Pattern.compile("\\b(accept|retry)", Pattern.CASE_INSENSITIVE);
    private static final Pattern NUMBER = Pattern.compile("(\\d{0,3}[.,]\\d{1,6}|\\d{1,3}) ?(%|/ ?(\\d{1,3}))?");

    static Verdict in(String reply) {
        Map<String, String> fields = fields(Reply.of(reply).text());
        List<String> words = WORD.matcher(
                        fields.getOrDefault("verdict", "").lines().findFirst().orElse(""))
                .results()
                .map(word -> word.group(1).toLowerCase(Locale.ROOT))
                .distinct()
                .toList();
        if (words.size() != 1) {
            return UNREADABLE;
        }
        return new Verdict(
                words.get(0).equals("accept"),
                confidence(fields.getOrDefault("confidence", "")),
                unlessBlank(fields.get("answer")),
                unlessBlank(fields.get("feedback")));
    }

    private static Map<String, String> fields(String text) {
        Map<String, String> fields = new HashMap<>();
        Json.object(StringUtils.substring(text, Math.max(0, text.indexOf('{')), text.lastIndexOf('}') + 1))
                .ifPresent(json -> json.forEach(
                        (name, value) -> fields.put(name.toLowerCase(Locale.ROOT), Objects.toString(value, ""))));
        if (fields.containsKey("verdict")) {
            return fields;
        }
        fields.clear();
        // Each label counts once, so an answer may itself hold a line that starts like one that came before.
        Set<String> met = new HashSet<>();
        List<MatchResult> labels = LABEL.matcher(text)
                .results()
                .filter(label -> met.add(label.group(1).toLowerCase(Locale.ROOT)))
                .toList();
        for (int i = 0; i < labels.size(); i++) {
            int end = i + 1 < labels.size() ? labels.get(i + 1).start() : text.length();
            fields.put(
                    labels.get(i).group(1).toLowerCase(Locale.ROOT),
                    TextCalls.unfenced(text.substring(labels.get(i).end(), end)));
        }
        return fields;
    }

    private static double confidence(String text) {
        Matcher number = NUMBER.matcher(text);
        if (!number.find()) {
            return UNSURE;
        }
        double value = Double.parseDouble(number.group(1).replace(',', '.'));
        double scale = number.group(3) != null
                ? Double.parseDouble(number.group(3))
                : number.group(2) != null || value > 10 ? 100 : value > 1 ? 10 : 1;
        return value <= scale && scale > 0 ? value / scale : UNSURE;
    }

    private static String unlessBlank(@Nullable String text) {
        return text == null || text.matches("(?i)\\W*(n/?a|none|null)?\\W*") ? "" : text.strip();
    }
}
