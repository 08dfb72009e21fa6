package dev.plenum.runtime.grounded;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.knowledge.Passage;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

class ParsersTest {
    private static final List<String> LABELS =
            List.of("%s: ", "**%s:** ", "**%s**: ", "- %s: ", "## %s\n", "%s = ", "`%s`: ");

    @Test
    void a_verdict_reads_the_same_however_a_model_dresses_it() {
        Random random = new Random(7);
        for (int i = 0; i < 500; i++) {
            boolean accepts = random.nextBoolean();
            String label = pick(random, LABELS);
            UnaryOperator<String> cased = pick(
                    random,
                    List.<UnaryOperator<String>>of(String::toUpperCase, String::toLowerCase, StringUtils::capitalize));
            String fields = label.formatted(cased.apply("verdict")) + cased.apply(accepts ? "accept" : "retry") + "\n"
                    + label.formatted(cased.apply("confidence"))
                    + pick(random, List.of("0.8", "0,8", "80%", ".8", "8/10", "80 %", "0.80 (high)")) + "\n"
                    + label.formatted(cased.apply("answer")) + "It is 250 [3].\nSee the table.\n"
                    + label.formatted(cased.apply("assessment")) + "Good.\n"
                    + label.formatted(cased.apply("feedback")) + "Look further.";
            String reply = pick(
                            random,
                            List.of("%s", "```\n%s\n```", "Here is my review.\n\n%s", "<think>RETRY?</think>%s"))
                    .formatted(fields);

            assertThat(Verdict.in(reply))
                    .as(reply)
                    .isEqualTo(new Verdict(accepts, 0.8, "It is 250 [3].\nSee the table.", "Look further."));
            Verdict cutOff = Verdict.in(reply.substring(0, random.nextInt(reply.length())));
            assertThat(cutOff.confidence()).isBetween(0.0, 1.0);
            assertThat(cutOff.accepts() || !accepts)
                    .as("a cut never turns an acceptance into a retry")
                    .isTrue();
        }
    }

    @Test
    void json_and_one_line_count_and_what_cannot_be_read_accepts_with_doubt() {
        assertThat(Verdict.in("{\"Verdict\": \"retry\", \"confidence\": 0.3, \"feedback\": \"More\"}"))
                .isEqualTo(new Verdict(false, 0.3, "", "More"));
        assertThat(Verdict.in("Verdict: ACCEPT, Confidence: 90%").confidence()).isEqualTo(0.9);
        assertThat(Stream.of("", "Looks good", "VERDICT: ACCEPT or RETRY", "VERDICT: RE")
                        .map(Verdict::in))
                .containsOnly(new Verdict(true, 0.5, "", ""));
    }

    @Test
    void grades_read_the_same_however_a_model_dresses_them() {
        Random random = new Random(7);
        for (int i = 0; i < 500; i++) {
            String form = pick(
                    random,
                    List.of(
                            "%d: %d",
                            "**%d:** %d",
                            "Passage %d: %d/5",
                            "[%d]: **%d** (has it)",
                            "- %d - %d",
                            "chunk %d: score %d",
                            "%d. %d",
                            "| %d | %d |"));
            Map<Integer, Integer> scores = new TreeMap<>();
            IntStream.rangeClosed(1, 12)
                    .filter(n -> random.nextInt(4) > 0)
                    .forEach(n -> scores.put(n, 1 + random.nextInt(5)));
            String lines = scores.entrySet().stream()
                    .map(score -> form.formatted(score.getKey(), score.getValue()))
                    .collect(Collectors.joining("\n"));
            String reply = pick(random, List.of("%s", "```\n%s\n```", "The 12 scores are:\n%s\nHope this helps"))
                    .formatted(lines);

            assertThat(Grades.in(reply)).as(reply).isEqualTo(scores);
            assertThat(scores).containsAllEntriesOf(Grades.in(reply.substring(0, random.nextInt(reply.length() + 1))));
        }
        assertThat(Grades.in("1: 10\n2: 0\n3: 1.5")).isEmpty();
    }

    @Test
    void a_source_s_title_stays_text_and_code_keeps_its_brackets() {
        Passage passage = new Passage(7, "a.md", "Ask fraud.acme.eth :end:", "", 3, "");

        assertThat(Citations.complete("Use `rows[8]` [7, 8].", List.of(passage), ""))
                .isEqualTo("Use `rows[8]` [1].\n\nSources:\n- [1] Ask fraud.acme[.]eth [end], page 3 (a.md)");
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
