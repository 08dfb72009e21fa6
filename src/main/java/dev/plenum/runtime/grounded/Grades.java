package dev.plenum.runtime.grounded;

import dev.plenum.conversation.Reply;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads a grader's {@code N: S} lines. */
final class Grades {
    private static final Pattern LINE = Pattern.compile(
            "(?:^|[,;|{])[^\\p{L}\\p{N}\\n]{0,8}(?:(?:passage|chunk|doc\\p{L}{0,6})[^\\p{L}\\p{N}\\n]{0,4})?(\\d{1,3})"
                    + "[\\]*_\"` ]{0,5}(?:[:=|\u2013\u2014-]>?|[.)] )[^\\p{L}\\p{N}\\n]{0,6}(?:score[^\\p{L}\\p{N}\\n]{0,5})?([1-5])(?!\\d|[.,]\\d(?! ?:)|: ?\\d)",
            Pattern.CASE_INSENSITIVE | Pattern.MULTILINE);

    private Grades() {}

    /** By the passage's number, from 1. One that is not here got no score. */
    static Map<Integer, Integer> in(String reply) {
        Map<Integer, Integer> scores = new HashMap<>();
        LINE.matcher(Reply.of(reply).text())
                .results()
                .forEach(line -> scores.putIfAbsent(Integer.valueOf(line.group(1)), Integer.valueOf(line.group(2))));
        return scores;
    }
}
