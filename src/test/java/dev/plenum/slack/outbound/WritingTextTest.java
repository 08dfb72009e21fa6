package dev.plenum.slack.outbound;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.knowledge.Passage;
import dev.plenum.knowledge.SourceLinks;
import dev.plenum.testing.Alongside;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Alongside
class WritingTextTest {
    private static final String FRAUD = "fraud.acme.137.6022.eth";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<!channel> frozen, @here and <!subteam^S01>",
                "`<@U1>` and `@Channel`",
                "```\n<!everyone> @everyone\n```",
                "<<!here>!here> <#C1>",
                "[look](!channel) _@here_"
            })
    void nothing_that_a_model_writes_can_ping(String reply) {
        assertThat(List.of(Formatting.markdown(reply), Formatting.mrkdwn(reply)))
                .noneMatch(text -> text.matches("(?is).*(<[!@#]|@(here|channel|everyone)).*"));
        assertThat(Formatting.markdown(reply)).doesNotContain("](!");
    }

    @Test
    void markdown_keeps_its_code_quotes_and_links() {
        String reply = "> [a](https://a.example/@b?x=1&y=2), a@b.example\n\n```java\n@Override List<T> a;\n```";

        assertThat(Formatting.markdown(reply)).isEqualTo(reply);
    }

    @Test
    void markup_in_code_can_be_copied_and_a_mention_there_shows_no_entity() {
        String page = "`<!-- a -->`\n```\n<!doctype html><![CDATA[b]]><#if c><#else></#if>\n```";

        assertThat(Formatting.markdown(page)).isEqualTo(page);
        assertThat(Formatting.markdown("`<!-- <!here> <@U1> -->`")).isEqualTo("`<!-- <\u2060!here> <\u2060@U1> -->`");
    }

    @Test
    void a_long_name_gives_way_to_the_mark_of_a_relayed_post() {
        assertThat(SlackPost.relayed("Zoë")).isEqualTo("Zoë (via Plenum)");
        assertThat(SlackPost.relayed("a" + "😀".repeat(100))).isEqualTo("a" + "😀".repeat(15) + "… (via Plenum)");
    }

    @Test
    void the_plain_form_is_in_slacks_own_style() {
        assertThat(Formatting.mrkdwn("## Cover\n**R&D** is *not* ~~out~~: [terms](https://a.example) `**x**`\n"
                        + "```sql\na < b\n```"))
                .isEqualTo("*Cover*\n*R&amp;D* is _not_ ~out~: <https://a.example|terms> `**x**`\n```\na &lt; b\n```");
    }

    @Test
    void a_code_block_is_closed_and_reopened_across_parts() {
        assertThat(MessageSplitter.of("```java\n" + "int x = 1;\n".repeat(700) + "```"))
                .hasSize(3)
                .allSatisfy(part -> assertThat(part).startsWith("```java\nint").endsWith(";\n```"));
    }

    @Test
    void a_table_repeats_its_header_in_each_part() {
        assertThat(MessageSplitter.of("| a | b |\n| --- | --- |\n" + "| 1 | 2 |\n".repeat(500)))
                .hasSize(2)
                .allSatisfy(part -> assertThat(part).startsWith("| a | b |\n| --- | --- |\n| 1 | 2 |"));
    }

    @Test
    void any_text_is_cut_into_parts_that_fit_and_lose_nothing() {
        List<String> pieces =
                List.of("word", FRAUD + ",", "😀", "保険", "&", "<", "@a,", " ", "\n", "\n# h\n", "\n```\n");
        for (int seed = 0; seed < 150; seed++) {
            Random random = new Random(seed);
            int kinds = 1 + random.nextInt(pieces.size());
            StringBuilder text = new StringBuilder();
            random.ints(random.nextInt(4000), 0, kinds)
                    .forEach(i -> text.append(i == 1 ? "," : "").append(pieces.get(i)));

            List<String> parts = MessageSplitter.of(text.toString());

            String joined = String.join("\n", parts);
            assertThat(joined.replaceAll("[\\s`]", ""))
                    .as("seed %d", seed)
                    .isEqualTo(text.toString().replaceAll("[\\s`]", ""));
            assertThat(joined.split(FRAUD, -1)).hasSameSizeAs(text.toString().split(FRAUD, -1));
            assertThat(parts).allSatisfy(part -> {
                assertThat(part).isNotBlank().isEqualTo(new String(part.getBytes(UTF_8), UTF_8));
                assertThat(Formatting.mrkdwn(part).getBytes(UTF_8).length).isLessThan(4000);
            });
        }
    }

    @Test
    void a_citations_link_reaches_slack_whole_in_both_forms() {
        String line = "- [1] "
                + SourceLinks.linked(
                        "Fees [2027]",
                        new Passage(1, "a.html", "Help", "Late fees", 0, "", "https://x.example/@here/a_(b)?c=1&d=2"));
        String url = "https://x.example/%40here/a_%28b%29?c=1&d=2#:~:text=Late%20fees";

        assertThat(Formatting.markdown(line)).isEqualTo("- [1] [Fees (2027)](" + url + ")");
        assertThat(Formatting.mrkdwn(line)).isEqualTo("- [1] <" + url.replace("&", "&amp;") + "|Fees (2027)>");
    }
}
