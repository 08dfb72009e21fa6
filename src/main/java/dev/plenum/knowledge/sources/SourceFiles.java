package dev.plenum.knowledge.sources;

import dev.plenum.core.Refusal;
import dev.plenum.core.Texts;
import dev.plenum.platform.http.Outbound;
import dev.plenum.platform.http.SiteClient;
import dev.plenum.team.Document;
import dev.plenum.team.DocumentSource;
import dev.plenum.team.settings.Limits;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import org.apache.commons.lang3.StringUtils;

/** Reads a source of any kind. One that cannot be listed whole is refused, so that nothing is taken for gone. */
public final class SourceFiles {
    /** Code hosts want a user's name with a token, and most take any. */
    private static final String TOKEN_USER = "x-access-token";

    private final Outbound outbound;
    private final Limits limits;

    public SourceFiles(Outbound outbound, Limits limits) {
        this.outbound = outbound;
        this.limits = limits;
    }

    /** For a team that has no database. It is refused unless all of it could be fetched. */
    public List<Document> all(String name, DocumentSource source) {
        List<Document> documents = new ArrayList<>();
        Pass pass = new Pass(name, limits, Map.of(), file -> documents.add(file.linked()));
        read(source, "", pass);
        if (!pass.problems().isEmpty()) {
            throw Refusal.invalid(pass.problems().get(0));
        }
        return documents;
    }

    /** Gives the version of the whole source, or nothing if that is the known one, and no file was looked at. */
    Optional<String> read(DocumentSource source, String knownVersion, Pass pass) {
        try {
            if (source.kind() == DocumentSource.Kind.FOLDER) {
                new FolderFiles(source, pass).read();
                return Optional.of("");
            }
            try (SiteClient site = new SiteClient(outbound, HttpUrl.get(source.address()), authorization(source))) {
                if (source.kind() == DocumentSource.Kind.GIT) {
                    return new GitFiles(source, site, pass).read(knownVersion);
                }
                new WebPages(source, site, pass).read();
                return Optional.of("");
            }
        } catch (IOException e) {
            throw Refusal.invalid(causeOf(e));
        }
    }

    static String causeOf(IOException e) {
        if (e instanceof FileSystemException file) {
            return "Could not read " + file.getFile() + ". Check that it exists, and its permissions.";
        }
        return e instanceof InterruptedIOException
                ? "The server took too long to answer."
                : Objects.toString(e.getMessage(), "The connection broke off.");
    }

    static IOException rejection(int status) {
        return new IOException("The server answered " + status
                + switch (status) {
                    case 401, 403 -> ". Check the token and its rights.";
                    case 404, 410 -> ". Check the address, and the token if it is private.";
                    default -> ".";
                });
    }

    /** @param pattern may be empty */
    static String link(String pattern, String path) {
        return pattern.replace(DocumentSource.PATH, Texts.percentEncoded(path).replace("%2F", "/"));
    }

    /** Hidden files, and the lock files that Office leaves beside an open document, are nobody's documents. */
    static boolean isHidden(String path) {
        return Stream.of(path.split("/")).anyMatch(name -> name.startsWith(".") || name.startsWith("~$"));
    }

    private static Optional<String> authorization(DocumentSource source) {
        return Optional.ofNullable(source.token())
                .map(token -> source.username().isEmpty() && source.kind() != DocumentSource.Kind.GIT
                        ? "Bearer " + token.reveal()
                        : Credentials.basic(
                                StringUtils.defaultIfEmpty(source.username(), TOKEN_USER),
                                token.reveal(),
                                StandardCharsets.UTF_8));
    }
}
