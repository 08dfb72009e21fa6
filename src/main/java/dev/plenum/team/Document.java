package dev.plenum.team;

import dev.plenum.core.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** A file that an agent is given to know. Two are equal if their paths, bytes and links are. */
public record Document(
        String path,
        Supplier<byte[]> reader,
        String problem,
        String digest,
        @Nullable String link) {
    private static final Pattern KNOWN_ENDING =
            Pattern.compile("(?is).*\\.(md|mdx|markdown|txt|text|rst|adoc|csv|tsv|html?|pdf|docx|xlsx?|pptx)");

    /** @param path from the team file's folder, with forward slashes, or an upload's name */
    public static Document of(String path, byte[] content) {
        return new Document(path, () -> content, "", DigestUtils.sha256Hex(content), null);
    }

    /** Its bytes stay on disk until they are asked for, since a folder may hold more than the heap. */
    public static Document onDisk(String path, Path file) throws IOException {
        if (!file.getFileSystem().equals(FileSystems.getDefault())) {
            // The example team's are in a jar, which is closed by the time that they are stored.
            return of(path, Files.readAllBytes(file));
        }
        try (InputStream bytes = Files.newInputStream(file)) {
            return new Document(path, () -> read(path, file), "", DigestUtils.sha256Hex(bytes), null);
        }
    }

    /** It is listed with its problem, and keeps no other from loading. */
    public static Document refused(String path, String problem) {
        return new Document(path, () -> new byte[0], problem, DigestUtils.sha256Hex("") + problem, null);
    }

    /** @param address where people can open it */
    public Document linkedTo(@Nullable String address) {
        return new Document(path, reader, problem, digest, address);
    }

    public byte[] content() {
        return reader.get();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Document document
                && path.equals(document.path)
                && digest.equals(document.digest)
                && Objects.equals(link, document.link);
    }

    @Override
    public int hashCode() {
        return Objects.hash(path, digest);
    }

    @Override
    public String toString() {
        return path + " " + digest;
    }

    private static byte[] read(String path, Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw Refusal.invalid(
                    "Could not read \"" + path + "\". Check that it is still there, and its permissions.");
        }
    }

    /** Whether a file of this name is taken from a folder or another source. */
    public static boolean hasKnownEnding(String path) {
        return KNOWN_ENDING.matcher(path).matches();
    }
}
