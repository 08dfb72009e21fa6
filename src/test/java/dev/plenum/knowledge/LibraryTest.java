package dev.plenum.knowledge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.conversation.EnsName;
import dev.plenum.team.Document;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LibraryTest {
    private static final EnsName CLAIMS = new EnsName("claims.eth");

    private final Map<EnsName, List<Document>> stored = new HashMap<>();
    private final AtomicLong revision = new AtomicLong();
    private final Library library = new Library(agent -> stored.getOrDefault(agent, List.of()), revision::get);

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void a_document_is_split_at_its_headings_however_it_was_saved(String newline) {
        String text = "\uFEFF# Storms #\nTiles.\n\n```\n# not a heading\n```\n\nFloods\n------\n\nCellars.\n";

        assertThat(Passages.of(new Document("A", "a.md", text.replace("\n", newline))))
                .containsExactly(
                        new Passage("a.md", "Storms", "Tiles.\n\n```\n# not a heading\n```"),
                        new Passage("a.md", "Floods", "Cellars."));
    }

    @Test
    void splitting_a_long_text_loses_nothing() {
        List<String> pieces = List.of("word", " ", ". ", "\n\n", "🌨".repeat(300), "x".repeat(700));
        Random random = new Random(3);
        for (int i = 0; i < 100; i++) {
            String text =
                    random.ints(60, 0, pieces.size()).mapToObj(pieces::get).collect(Collectors.joining());

            List<String> parts = Passages.of(new Document("A", "a.txt", text)).stream()
                    .map(Passage::text)
                    .toList();

            assertThat(parts)
                    .allMatch(part -> part.length() <= Passages.LONGEST && !Character.isLowSurrogate(part.charAt(0)));
            assertThat(String.join("", parts).replaceAll("\\s", "")).isEqualTo(text.replaceAll("\\s", ""));
        }
    }

    @Test
    void search_knows_english_endings_and_ignores_common_words() {
        store("# Leaks\nA leaking pipe is covered.\n# Fire\nFire is covered.\n# Other\nWhat can I do about my day?");

        assertThat(headings("Do you cover pipes that leaked?")).containsExactly("Leaks", "Fire");
        assertThat(headings("What can I do about my ship?")).isEmpty();
    }

    @Test
    void a_question_is_never_query_syntax_and_may_be_long() {
        store("# Fire\nFire is covered.");
        String manyWords = IntStream.range(0, 5000).mapToObj(i -> "w" + i).collect(Collectors.joining(" "));

        assertThat(headings("-fire AND (\"title:* " + manyWords)).containsExactly("Fire");
        assertThat(headings("")).isEmpty();
    }

    @Test
    void an_index_is_kept_until_that_agents_documents_change() {
        store("# Fire\nCovered.");
        Index first = library.of(CLAIMS);

        revision.incrementAndGet();
        assertThat(library.of(CLAIMS)).isSameAs(first);

        store("# Flood\nCovered.");
        assertThat(headings("covered")).containsExactly("Flood");
    }

    @Test
    void an_agent_finds_only_its_own_documents() {
        store("# Fire\nCovered.");

        assertThat(library.of(new EnsName("fraud.eth")).search("fire", 5)).isEmpty();
    }

    private void store(String text) {
        stored.put(CLAIMS, List.of(new Document("A", "a.md", text)));
        revision.incrementAndGet();
    }

    private List<String> headings(String question) {
        return library.of(CLAIMS).search(question, 5).stream()
                .map(hit -> hit.passage().heading())
                .toList();
    }
}
