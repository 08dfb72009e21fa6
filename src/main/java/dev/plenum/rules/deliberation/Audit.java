package dev.plenum.rules.deliberation;

import dev.plenum.core.Storable;
import dev.plenum.core.Wording;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the blind critic's answer. Only a plain pass is one. */
final class Audit {
    private static final Pattern PASS = Pattern.compile(
            "\\W{0,20}(?:(?:verdict|audit|result)\\W{1,6})?pass(?:\\W*|[*_`]* ?(?:[.!:\u2013\u2014-] |\\n).*)",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    private static final Pattern FLAG = Pattern.compile(
            "(?:(?m:^)\\W{0,6}flag\\b|\\bflag(?=[*_` ]{0,3}:))[*_` ]{0,3}:?[*_` ]{0,3}(.*)",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    private static final Pattern DOUBT =
            Pattern.compile("\\b(but|however|except|unless|fails?|not pass)\\b|\\?", Pattern.CASE_INSENSITIVE);
    private static final int LONGEST = 1000;

    private Audit() {}

    /** Empty for a pass. */
    static Optional<String> objectionIn(String reply) {
        String text = reply.replace("```", "").strip();
        Matcher flag = FLAG.matcher(text);
        if (flag.find() && !flag.group(1).isBlank()) {
            String objection = flag.group(1);
            return Optional.of(Storable.text(objection.substring(0, Math.min(LONGEST, objection.length())))
                    .strip());
        }
        return PASS.matcher(text).matches() && !DOUBT.matcher(text).find()
                ? Optional.empty()
                : Optional.of(Wording.of("deliberation.unreadable-audit"));
    }
}
