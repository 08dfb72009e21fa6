package dev.plenum.prompt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.core.Attachment;
import dev.plenum.core.Author;
import dev.plenum.core.EnsName;
import dev.plenum.core.Message;
import dev.plenum.core.Role;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HandoverTest {
    private static final EnsName CLAIMS = new EnsName("claims.acme.eth");
    private static final Author LEAD = Author.agent(new EnsName("lead.acme.eth"));
    private static final Author ALICE = Author.person("user:alice", "Alice", List.of());

    private final List<Message> thread = new ArrayList<>();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        See Report.PDF.              | report.pdf
        _report.pdf_ and `a_b.png`   | report.pdf,a_b.png
        a\\_b.png                     | a_b.png
        请看report.pdf的内容          | report.pdf
        old report.pdf               | old report.pdf
        q3-report.pdf report.pdf.bak | ''
        the report                   | ''
        """)
    void only_a_whole_name_counts(String text, String named) {
        List<Attachment> files = files("report.pdf", "old report.pdf", "a_b.png");

        assertThat(Handover.namedIn(text, files).stream().map(Attachment::name).collect(Collectors.joining(",")))
                .isEqualTo(named);
    }

    @Test
    void the_facilitator_and_people_hand_an_earlier_file_on_once_and_experts_never() {
        says(ALICE, "Look.", "roof.png", "card.png", "bill.pdf");
        says(Author.agent(CLAIMS), "claims.acme.eth wants card.png");
        says(LEAD, "fraud.acme.eth, see card.png");
        says(LEAD, "claims.acme.eth, see roof.png and late.png");
        says(ALICE, "More.", "late.png");
        says(ALICE, "claims.acme.eth: roof.png, bill.pdf", "own.png");

        assertThat(Handover.to(CLAIMS, LEAD::equals, thread).stream()
                        .filter(message -> message.isVisibleTo(CLAIMS, Role.EXPERT))
                        .map(message -> message.attachments().stream()
                                .map(Attachment::name)
                                .toList()))
                .containsExactly(List.of(), List.of("roof.png"), List.of("own.png", "bill.pdf"));
    }

    private void says(Author author, String text, String... names) {
        thread.add(new Message(thread.size() + 1, author, text, Instant.EPOCH, Message.Audience.THREAD, files(names)));
    }

    private static List<Attachment> files(String... names) {
        return Stream.of(names).map(name -> Attachment.awaited(name, "", 1)).toList();
    }
}
