package dev.plenum.engine.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.benmanes.caffeine.cache.Cache;
import dev.plenum.core.Json;
import dev.plenum.engine.LockedConversation;
import dev.plenum.platform.sql.Sql;
import dev.plenum.platform.threads.Caches;
import dev.plenum.prompt.SentPrompt;
import jakarta.inject.Singleton;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what each turn sent on the turn's row. It is compressed with the turn's templates and line-up as the
 * dictionary, so their words, which {@link TraceTexts} has once, are references too.
 */
@Singleton
public class SentPrompts {
    /** The JSON around the words of a usual record. Changing it harms no stored one. */
    private static final String OUTLINE = """
            {"seen":[1,1,1,1],"frame":{"system":[{"text":""}],"turnPrompt":[{"text":"\\n"}]},"lines":[{"messages":[1,1,1,1]}]}""";

    /** Each template as its words stand in a record, which compresses that twice as well. */
    private final Cache<String, String> asRecorded = Caches.builder().weakKeys().build();

    private final Sql sql;
    private final TraceTexts texts;

    /**
     * @param prompt null until the turn's first attempt stores something
     * @param revisions of the conversations that it remembered
     */
    public record Stored(@Nullable SentPrompt prompt, List<String> copies, JsonNode revisions) {}

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Columns(byte[] prompt, byte @Nullable [] copies, List<UUID> dictionary, String revisions) {}

    SentPrompts(Sql sql, TraceTexts texts) {
        this.sql = sql;
        this.texts = texts;
    }

    /** It travels with the transaction's other writes. The copies stay out if a message was deleted during the call. */
    public void put(
            LockedConversation conversation, int turn, PromptRefs refs, SentPrompt prompt, List<String> copies) {
        Stream<UUID> templates = Stream.of(refs.systemText(), refs.turnText(), refs.concludeText())
                .filter(Objects::nonNull)
                .map(hash -> texts.keep(asRecorded.get(texts.get(hash), text -> Json.write(text) + OUTLINE)));
        List<UUID> hashes = Stream.concat(Stream.of(refs.lineUp(), refs.hosting()), templates)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        byte[] dictionary = dictionary(hashes);
        TurnRow held = conversation.turns.get(turn);
        if (held != null
                && !held.hasSent()
                && copies.isEmpty()
                && prompt.remembered().isEmpty()) {
            // The usual case, as the turn ends: one update then writes the record and the ending.
            held.sent(deflate(prompt, dictionary), hashes);
            return;
        }
        sql.queue(
                """
                update turn t set sent = ?, sent_dictionary = ?,
                    sent_revisions = (select jsonb_object_agg(id, revision) from conversation where id = any(?)),
                    sent_copies = (select cast(? as bytea) where not exists (select from message m
                        where m.conversation_id = t.conversation_id and m.number = any(?) and m.text is null))
                where conversation_id = ? and number = ?""",
                deflate(prompt, dictionary),
                hashes.toArray(UUID[]::new),
                prompt.remembered().toArray(UUID[]::new),
                copies.isEmpty() ? null : deflate(copies, dictionary),
                copies.isEmpty() ? new Integer[0] : prompt.seenNumbers().toArray(Integer[]::new),
                conversation.id(),
                turn);
    }

    /** Empty for a turn of version 0.1, which recorded nothing. */
    public Optional<Stored> of(UUID conversation, int turn) {
        return sql
                .list(
                        """
                        select sent, sent_copies, coalesce(sent_dictionary, '{}'), coalesce(sent_revisions, '{}') from turn
                        where conversation_id = ? and number = ? and sent is not null""",
                        row -> new Columns(
                                row.getBytes(1),
                                row.getBytes(2),
                                List.of((UUID[]) row.getArray(3).getArray()),
                                row.getString(4)),
                        conversation,
                        turn)
                .stream()
                .findFirst()
                .map(row -> {
                    byte[] dictionary = dictionary(row.dictionary());
                    return new Stored(
                            row.prompt().length == 0 ? null : inflate(row.prompt(), dictionary, SentPrompt.class),
                            row.copies() == null
                                    ? List.of()
                                    : List.of(inflate(row.copies(), dictionary, String[].class)),
                            Json.read(row.revisions(), JsonNode.class));
                });
    }

    private byte[] dictionary(List<UUID> hashes) {
        return hashes.stream().map(texts::get).collect(joining()).getBytes(UTF_8);
    }

    private static byte[] deflate(Object value, byte[] dictionary) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Deflater deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, true);
        deflater.setDictionary(dictionary);
        try (OutputStream out = new DeflaterOutputStream(bytes, deflater)) {
            out.write(Json.writeWithoutNulls(value).getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            deflater.end();
        }
        return bytes.toByteArray();
    }

    private static <T> T inflate(byte[] bytes, byte[] dictionary, Class<T> type) {
        Inflater inflater = new Inflater(true);
        inflater.setDictionary(dictionary);
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(bytes), inflater)) {
            return Json.read(new String(in.readAllBytes(), UTF_8), type);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            inflater.end();
        }
    }
}
