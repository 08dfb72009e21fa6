package dev.plenum.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.core.Attachment;
import dev.plenum.engine.files.Attachments;
import dev.plenum.engine.files.AwaitedFile;
import dev.plenum.engine.files.FileContents;
import dev.plenum.engine.files.Uploads;
import dev.plenum.engine.intake.IncomingMessage;
import dev.plenum.engine.store.ConversationRows;
import dev.plenum.engine.store.MessageRows;
import dev.plenum.platform.sql.Sql;
import dev.plenum.testing.Held;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class AttachmentsTest extends EngineTest {
    @Inject
    Attachments attachments;

    @Inject
    FileContents contents;

    @Inject
    MessageRows messages;

    @Inject
    ConversationRows rows;

    @Inject
    Sql sql;

    @Inject
    Uploads uploads;

    @Inject
    RecordingDestination outside;

    @Test
    void the_first_turn_waits_for_every_file_and_starts_when_the_last_has_come() {
        aliceShares("1", "", "a.txt", "b.txt");
        arrives("a.txt", "Hail.");
        assertThat(lead.requests()).isEmpty();

        arrives("b.txt", "Wind.");

        assertThat(lead.requests()).hasSize(1);
        assertThat(filesOf(1))
                .map(file -> contents.of(id).text(file).orElseThrow())
                .containsExactly("Hail.", "Wind.");
        assertThat(notices()).isEmpty();
    }

    @Test
    void a_hand_off_waits_for_a_file_that_was_shared_meanwhile() {
        Held first = lead.willHold();
        alicePosts("1", "Look");
        first.awaitCall();
        threads.receive(message("2", "2", "", "a.txt"));
        first.release(claims + ", look.");
        idle.runUntilIdle();
        assertThat(claims.requests()).isEmpty();

        arrives("a.txt", "Hail.");

        assertThat(claims.requests()).hasSize(1);
    }

    @Test
    void the_wait_is_bounded_and_a_late_file_is_there_for_later_turns_only() {
        lead.willAlwaysSay("Looking.");
        aliceShares("1", "Look", "a.txt");
        idle.advance(Duration.ofSeconds(30));
        assertThat(lead.requests()).isNotEmpty();
        int revision = rows.get(id).revision();

        arrives("a.txt", "Hail.");

        assertThat(filesOf(1)).map(Attachment::status).containsExactly(Attachment.Status.USABLE);
        assertThat(messages.asOf(rows.get(id), 1, revision).get(0).attachments())
                .map(Attachment::status)
                .containsExactly(Attachment.Status.AWAITED);
        assertThat(notices()).singleElement().asString().startsWith("`a.txt` arrived after the team had begun.");
    }

    @Test
    void the_first_turn_waits_for_the_channels_details_as_well_as_for_files() {
        threads.receive(message("1", "1", "Look", "a.txt"), true);
        id = stored().get(0).id();
        arrives("a.txt", "Hail.");
        assertThat(lead.requests()).isEmpty();

        threads.detailsCame(team.channel, "1");
        idle.runUntilIdle();

        assertThat(lead.requests()).hasSize(1);
    }

    @Test
    void the_person_is_told_once_which_files_could_not_be_used_and_why() {
        aliceShares("1", "Look", "gone.pdf", "broken.pdf", "talk.mp3", "none.txt");
        AwaitedFile gone = awaited("gone.pdf");
        attachments.failed(gone, "Slack did not hand it over.");
        attachments.failed(gone, "Said twice.");
        arrives("broken.pdf", "%PDF-1.7 cut short");
        arrives("talk.mp3", "ID3\3\0\0\0\0\0\0");
        arrives("none.txt", "");

        assertThat(notices()).containsExactly("""
            `gone.pdf` could not be used. Slack did not hand it over.

            `broken.pdf` could not be used. This file is corrupt. Save or export it again.

            `talk.mp3` could not be used. Plenum cannot listen to audio or watch video.

            `none.txt` could not be used. It is empty.""");
        assertThat(lead.requests()).hasSize(1);
    }

    @Test
    void a_file_past_a_limit_is_not_fetched() {
        List<IncomingMessage.File> eleven = IntStream.range(0, 11)
                .mapToObj(i -> new IncomingMessage.File("F" + i, i + ".txt", "text/plain", i == 0 ? 26 << 20 : 5))
                .toList();
        threads.receive(new IncomingMessage(team.channel, "1", "1", ALICE, "Look", false, "1", eleven));
        id = stored().get(0).id();

        assertThat(awaited()).hasSize(9);
        assertThat(filesOf(1).get(0).cause()).isEqualTo("It is over the limit of 25 MB.");
        assertThat(filesOf(1).get(10).cause()).isEqualTo("A message can have 10 files.");
    }

    @Test
    void a_long_document_is_kept_whole_as_passages_that_only_its_conversation_reaches() {
        aliceShares("1", "Look", "log.txt");
        arrives("log.txt", "All is \"well\", {so} far \\.\n\n".repeat(5000) + "The roof leaks.");
        Attachment file = filesOf(1).get(0);

        assertThat(contents.of(id).text(file)).isEmpty();
        assertThat(contents.of(id).passages(file)).last().satisfies(last -> {
            assertThat(last.text()).endsWith("The roof leaks.");
            assertThat(last.place()).isEqualTo("log.txt");
        });
        assertThat(contents.of(UUID.randomUUID()).passages(file)).isEmpty();
        assertThat(contents.of(UUID.randomUUID()).bytes(file)).isEmpty();
    }

    @Test
    void bytes_are_stored_once_and_go_with_the_last_message_edit_or_conversation_that_has_them() {
        lead.willAlwaysSay("Looking.");
        for (String message : List.of("1", "2", "3", "4")) {
            aliceShares(message, "Look", "a.txt");
            attachments.arrived(awaited().get(0), "Swordfish.".getBytes(UTF_8));
        }
        assertThat(messages.attachments(id))
                .map(Attachment::name)
                .containsExactlyInAnyOrder("a.txt", "a-2.txt", "a-3.txt", "a-4.txt");
        assertThat(copies()).isEqualTo(2);

        edits.delete(team.channel, "1", "2");
        edits.edit(message("3", "5", "Look"));
        attachments.deleted("4/a.txt");
        assertThat(messages.attachments(id)).map(Attachment::name).containsExactly("a.txt");
        assertThat(copies()).isEqualTo(2);

        conversations.erase(id, channel -> {});
        assertThat(copies()).isZero();
    }

    @Test
    void a_file_that_arrives_after_its_message_was_deleted_is_not_kept_or_waited_for() {
        lead.willAlwaysSay("Looking.");
        aliceShares("1", "Look");
        aliceShares("2", "", "a.txt");
        aliceShares("3", claims + ", never mind");
        AwaitedFile file = awaited("a.txt");
        assertThat(claims.requests()).isEmpty();

        edits.delete(team.channel, "1", "2");
        attachments.arrived(file, "Swordfish.".getBytes(UTF_8));
        idle.runUntilIdle();

        assertThat(copies()).isZero();
        assertThat(claims.requests()).hasSize(1);
    }

    @Test
    void the_outside_thread_gets_the_name_of_an_upload() {
        Attachment file = uploads.add(ALICE.id(), "a`b.txt", "Hail.".getBytes(UTF_8));

        conversations.open(team.channel, ALICE, "", null, new Uploads.Chosen(ALICE.id(), List.of(file.id())));
        idle.runUntilIdle();

        assertThat(outside.attemptsIn(team.channel).get(0).text()).isEqualTo("Attached in Plenum: `a'b.txt`");
    }

    private IncomingMessage message(String outsideId, String version, String text, String... names) {
        return new IncomingMessage(
                team.channel,
                "1",
                outsideId,
                ALICE,
                text,
                false,
                version,
                Stream.of(names)
                        .map(name -> new IncomingMessage.File(outsideId + "/" + name, name, "text/plain", 5))
                        .toList());
    }

    private void aliceShares(String outsideId, String text, String... names) {
        threads.receive(message(outsideId, outsideId, text, names));
        id = stored().get(0).id();
        idle.runUntilIdle();
    }

    private List<AwaitedFile> awaited() {
        return messages.attachments(id).stream()
                .flatMap(file -> attachments.awaited(file.id()).stream())
                .toList();
    }

    private AwaitedFile awaited(String name) {
        return awaited().stream()
                .filter(file -> file.attachment().name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private void arrives(String name, String content) {
        attachments.arrived(awaited(name), content.getBytes(UTF_8));
        idle.runUntilIdle();
    }

    private List<Attachment> filesOf(int seq) {
        return messages.one(id, seq).orElseThrow().attachments();
    }

    /** Of its bytes and of its passage. */
    private int copies() {
        return sql.list(
                        "select text from file_content where text = 'Swordfish.' union all select text from file_passage where text = 'Swordfish.'",
                        String.class)
                .size();
    }
}
