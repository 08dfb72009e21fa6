package dev.plenum.knowledge.sources;

import dev.plenum.core.Refusal;
import dev.plenum.knowledge.read.DocumentReader;
import dev.plenum.platform.http.Deadline;
import dev.plenum.platform.http.SiteClient;
import dev.plenum.team.Document;
import dev.plenum.team.DocumentSource;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.Response;
import okhttp3.ResponseBody;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One page, or those that a sitemap lists. Links in a page are not followed. */
final class WebPages {
    private static final int MOST_SITEMAPS = 100;
    private static final int NOT_MODIFIED = 304;
    private static final Set<Integer> GONE = Set.of(404, 410);
    private static final Set<Integer> BUSY = Set.of(429, 503);
    private static final Duration LONGEST_CALL = Duration.ofMinutes(2);
    private static final Pattern PASSWORD_FIELD = Pattern.compile("(?i)<input[^<>]{0,500}type=[\"']?password");
    private static final String OFFICE = "vnd.openxmlformats-officedocument.";
    private static final Map<String, String> ENDINGS = Map.ofEntries(
            Map.entry("html", ".html"),
            Map.entry("xhtml+xml", ".html"),
            Map.entry("pdf", ".pdf"),
            Map.entry("markdown", ".md"),
            Map.entry("csv", ".csv"),
            Map.entry("plain", ".txt"),
            Map.entry("vnd.ms-excel", ".xls"),
            Map.entry(OFFICE + "wordprocessingml.document", ".docx"),
            Map.entry(OFFICE + "spreadsheetml.sheet", ".xlsx"),
            Map.entry(OFFICE + "presentationml.presentation", ".pptx"));

    private final DocumentSource source;
    private final SiteClient site;
    private final Pass pass;
    private final Map<String, String> storedPaths;

    WebPages(DocumentSource source, SiteClient site, Pass pass) {
        this.source = source;
        this.site = site;
        this.pass = pass;
        this.storedPaths = pass.pathsByLink();
    }

    void read() throws IOException {
        HttpUrl address = HttpUrl.get(source.address());
        if (source.kind() == DocumentSource.Kind.URL) {
            // An operator's query may hold a key, and so is shown nowhere.
            fetch(
                    address,
                    pathOf(address.newBuilder().query(null).build()),
                    source.link().isEmpty() && address.query() == null ? address.toString() : source.link());
            return;
        }
        Set<HttpUrl> pages = listed(address);
        // Before any is fetched, so that no new page takes the path of a stored one.
        pages.forEach(
                page -> Optional.ofNullable(storedPaths.get(page.toString())).ifPresent(pass::found));
        for (HttpUrl page : pages) {
            pass.requireTime();
            try {
                fetch(page, pathOf(page), page.toString());
            } catch (IOException e) {
                pass.problem(page.encodedPath() + ": " + SourceFiles.causeOf(e));
            }
        }
    }

    private Set<HttpUrl> listed(HttpUrl first) throws IOException {
        Set<HttpUrl> pages = new LinkedHashSet<>();
        List<HttpUrl> sitemaps = new ArrayList<>(List.of(first));
        Optional<String> elsewhere = Optional.empty();
        for (int i = 0; i < sitemaps.size(); i++) {
            pass.requireTime();
            Sitemap sitemap = sitemap(sitemaps.get(i));
            for (String address : sitemap.addresses()) {
                Optional<HttpUrl> url = Optional.ofNullable(sitemaps.get(i).resolve(address))
                        .flatMap(site::onSite)
                        .map(found -> found.newBuilder().fragment(null).build());
                if (url.isEmpty()) {
                    elsewhere = Optional.of(
                            "The sitemap lists addresses on another site, which are not followed, such as %.100s."
                                    .formatted(address));
                } else if (!sitemap.isIndex()) {
                    pages.add(url.get());
                } else if (!sitemaps.contains(url.get())) {
                    sitemaps.add(url.get());
                }
            }
            pass.expect(pages.size());
            if (sitemaps.size() > MOST_SITEMAPS) {
                throw new IOException("It lists over " + MOST_SITEMAPS + " sitemaps. Follow one of them.");
            }
        }
        if (pages.isEmpty() && elsewhere.isPresent()) {
            throw new IOException(elsewhere.get());
        }
        elsewhere.ifPresent(pass::problem);
        return pages;
    }

    private Sitemap sitemap(HttpUrl url) throws IOException {
        try (Response response = site.get(url, Headers.of(), Deadline.after(LONGEST_CALL))) {
            if (!response.isSuccessful()) {
                throw SourceFiles.rejection(response.code());
            }
            return Sitemap.read(Objects.requireNonNull(response.body()).byteStream(), pass);
        }
    }

    /** @param stem its path, to which the server's word on its type may add an ending */
    private void fetch(HttpUrl url, String stem, String link) throws IOException {
        Optional<String> stored = Optional.ofNullable(storedPaths.get(link));
        Headers.Builder headers = new Headers.Builder().add("Accept", "text/html, */*;q=0.8");
        stored.flatMap(pass::found)
                .filter(stamp -> !stamp.version().isEmpty())
                .ifPresent(stamp -> headers.add(stamp.version()));
        try (Response response = site.get(url, headers.build(), Deadline.after(LONGEST_CALL))) {
            if (GONE.contains(response.code())) {
                stored.ifPresent(pass::gone);
            } else if (BUSY.contains(response.code())) {
                throw Refusal.invalid(
                        "The server answered " + response.code() + ", so the rest waits for the next check.");
            } else if (response.isSuccessful()) {
                Optional<String> path = withEnding(
                                stem, Objects.requireNonNull(response.body()).contentType())
                        .map(plain -> pass.has(plain) && !plain.equals(stored.orElse(""))
                                ? DigestUtils.sha256Hex(link).substring(0, 8) + "/" + plain
                                : plain);
                if (path.filter(WebPages::isPage).isPresent()
                        && stored.filter(old -> !isPage(old)).isPresent()) {
                    throw new IOException(
                            "The server sent a web page in place of the file. If it stays so, add the source again.");
                } else if (path.isPresent()) {
                    take(url, response, path.get(), link);
                } else if (source.kind() == DocumentSource.Kind.URL) {
                    throw new IOException("It is %.80s, which is not a document. Give a sitemap as sitemap."
                            .formatted(response.header("Content-Type")));
                }
                stored.filter(old -> !path.equals(stored)).ifPresent(pass::gone);
            } else if (response.code() != NOT_MODIFIED) {
                throw SourceFiles.rejection(response.code());
            }
        }
    }

    private void take(HttpUrl asked, Response response, String path, String link) throws IOException {
        ResponseBody body = Objects.requireNonNull(response.body());

        Document document = inUtf8(pass.read(path, body.byteStream()), body.contentType());
        boolean isPage = isPage(path);
        boolean moved = !StringUtils.stripEnd(response.request().url().encodedPath(), "/")
                .equals(StringUtils.stripEnd(asked.encodedPath(), "/"));
        if (isPage
                && moved
                && PASSWORD_FIELD
                        .matcher(new String(document.content(), StandardCharsets.ISO_8859_1))
                        .find()) {

            throw new IOException("It leads to a sign-in page. Check the token.");
        }
        pass.found(path);
        pass.take(
                document,
                new SourceFile.Stamp(condition(response), isPage ? digestOfText(document) : document.digest(), link));
    }

    /** The header by which the next request asks whether it has changed. */
    private static String condition(Response response) {
        return Optional.ofNullable(response.header("ETag"))
                .map(tag -> "If-None-Match: " + tag)
                .or(() ->
                        Optional.ofNullable(response.header("Last-Modified")).map(time -> "If-Modified-Since: " + time))
                .filter(StringUtils::isAsciiPrintable)
                .orElse("");
    }

    /** Many pages differ at every visit, in a script or a form's token, and say the same. */
    private static String digestOfText(Document page) {
        MessageDigest digest = DigestUtils.getSha256Digest();
        try {
            DigestUtils.updateDigest(
                    digest,
                    DocumentReader.read(page, passage -> DigestUtils.updateDigest(digest, passage.searchable()))
                            .title());
            return HexFormat.of().formatHex(digest.digest());
        } catch (Refusal unreadable) {
            return page.digest();
        }
    }

    /** The encoding that the server names is not stored, so the bytes must say it themselves. */
    private static Document inUtf8(Document document, @Nullable MediaType type) {
        Charset charset = type == null || !type.type().equals("text") ? null : type.charset();
        byte[] bytes = document.content();
        // Servers name Latin-1 by default, whatever they send.
        if (charset == null
                || charset.equals(StandardCharsets.UTF_8)
                || charset.equals(StandardCharsets.ISO_8859_1)
                || Arrays.equals(bytes, new String(bytes, StandardCharsets.UTF_8).getBytes(StandardCharsets.UTF_8))) {
            return document;
        }
        return Document.of(document.path(), ("\uFEFF" + new String(bytes, charset)).getBytes(StandardCharsets.UTF_8));
    }

    private static Optional<String> withEnding(String stem, @Nullable MediaType type) {
        String ending = type == null ? null : ENDINGS.get(type.subtype());
        boolean fits = ".html".equals(ending) ? isPage(stem) : Document.hasKnownEnding(stem);
        return fits ? Optional.of(stem) : Optional.ofNullable(ending).map(known -> stem + known);
    }

    private static boolean isPage(String path) {
        return path.matches("(?is).*\\.html?");
    }

    private static String pathOf(HttpUrl url) {
        String path = StringUtils.strip(String.join("/", url.pathSegments()), "/");
        return (path.isEmpty() ? "index" : path) + (url.query() == null ? "" : "?" + url.query());
    }
}
