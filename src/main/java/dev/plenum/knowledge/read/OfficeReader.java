package dev.plenum.knowledge.read;

import dev.plenum.core.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import javax.xml.parsers.SAXParser;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.IOUtils;
import org.apache.poi.openxml4j.exceptions.OpenXML4JException;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.openxml4j.opc.PackageAccess;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.openxml4j.opc.PackageRelationshipTypes;
import org.apache.poi.openxml4j.util.ZipSecureFile;
import org.apache.tika.exception.TikaException;
import org.apache.tika.extractor.EmbeddedDocumentExtractor;
import org.apache.tika.io.TemporaryResources;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.microsoft.OfficeParserConfig;
import org.apache.tika.parser.microsoft.ooxml.OOXMLParser;
import org.apache.tika.parser.microsoft.ooxml.OPCPackageWrapper;
import org.xml.sax.ContentHandler;
import org.xml.sax.SAXException;

/**
 * DOCX, XLSX and PPTX, through Tika's streaming parsers. Those read hidden text too and know nothing of merged cells,
 * so each part of the file reaches them through a {@link PartFilter}.
 */
final class OfficeReader {
    private static final long MOST_UNPACKED = 1L << 30;
    private static final long MOST_HELD = 32L << 20;

    /** The parts that are not streamed. */
    private static final Pattern HELD = Pattern.compile(
            "(?i).*(\\.rels|(content_types]|numbering|styles|footnotes|endnotes|workbook|presentation|core|app)\\d*\\.xml)");

    /** Made before any file is opened, since it raises POI's limits on an archive, which ordinary files exceed. */
    private static final OOXMLParser TIKA = new OOXMLParser();

    private OfficeReader() {}

    static void read(byte[] bytes, Output output) throws IOException {
        try (TemporaryResources temporary = new TemporaryResources()) {
            Path file = Files.write(temporary.createTempFile(), bytes);
            checkSize(file);
            // Writable so that slides can be put in order. Nothing is saved.
            OPCPackage parts = OPCPackage.open(file.toFile(), PackageAccess.READ_WRITE);
            try (TikaInputStream stream = TikaInputStream.get(file)) {
                stream.setOpenContainer(new OPCPackageWrapper(parts));
                parse(parts, stream, output);
            } finally {
                parts.revert();
            }
        } catch (OpenXML4JException | SAXException | TikaException e) {
            throw new IOException(e);
        }
    }

    private static void parse(OPCPackage parts, TikaInputStream stream, Output output)
            throws IOException, SAXException, TikaException, OpenXML4JException {
        PackagePart main = parts.getPartsByRelationshipType(PackageRelationshipTypes.CORE_DOCUMENT).stream()
                .findFirst()
                .orElseThrow(() ->
                        Refusal.invalid("This is a Strict Open XML file. Save it as an ordinary DOCX, XLSX or PPTX."));
        String type = main.getContentType();
        boolean isSheet = type.matches(".*(spreadsheetml|ms-excel).*xml");
        Blocks blocks = new Blocks(output, isSheet);
        Xhtml xhtml = new Xhtml(blocks, isSheet);
        Supplier<PartFilter> filters;
        if (isSheet) {
            filters = new SheetFilter.Workbook(main, blocks, xhtml)::filter;
        } else if (type.matches(".*(wordprocessingml|ms-word).*")) {
            parts.getPackageProperties().getTitleProperty().ifPresent(output::title);
            WordNumbering numbering = new WordNumbering(main);
            WordBackground background = new WordBackground(parts);
            AtomicBoolean bodySeen = new AtomicBoolean();
            filters = () -> new WordFilter(numbering, background, blocks, xhtml, bodySeen);
        } else if (type.matches(".*(presentationml|ms-powerpoint).*")) {
            filters = SlideFilter.inOrder(main, blocks, output);
        } else {
            throw Refusal.invalid(DocumentReader.UNKNOWN);
        }
        FilteringParser parser = new FilteringParser(filters);
        ParseContext context = context();
        context.set(SAXParser.class, parser);
        TIKA.parse(stream, xhtml, new Metadata(), context);
        parser.rethrowFailure();
        xhtml.finish();
    }

    private static ParseContext context() {
        OfficeParserConfig config = new OfficeParserConfig();
        config.setUseSAXDocxExtractor(true);
        config.setUseSAXPptxExtractor(true);
        config.setIncludeSlideMasterContent(false);
        config.setConcatenatePhoneticRuns(false);
        ParseContext context = new ParseContext();
        context.set(OfficeParserConfig.class, config);
        context.set(Locale.class, Locale.US);
        // Tika's own would hand pictures and attachments to every parser that it can find, outside programs included.
        context.set(EmbeddedDocumentExtractor.class, new EmbeddedDocumentExtractor() {
            @Override
            public boolean shouldParseEmbedded(Metadata metadata) {
                return false;
            }

            @Override
            public void parseEmbedded(InputStream stream, ContentHandler handler, Metadata metadata, boolean html) {}
        });
        return context;
    }

    /** Unpacks it once to nowhere, since the sizes that an archive states can be false. */
    private static void checkSize(Path file) throws IOException {
        try (ZipFile zip = ZipFile.builder().setPath(file).get()) {
            if (zip.getEntry("[Content_Types].xml") == null) {
                throw Refusal.invalid(DocumentReader.UNKNOWN);
            }
            List<ZipArchiveEntry> entries = Collections.list(zip.getEntries());
            if (entries.size() > ZipSecureFile.getMaxFileCount()) {
                throw Refusal.invalid("It has too many slides, sheets or pictures. Split it.");
            }
            long all = 0;
            long held = 0;
            for (ZipArchiveEntry entry : entries) {
                try (InputStream content = zip.getInputStream(entry)) {
                    long size = IOUtils.copyLarge(content, OutputStream.nullOutputStream(), 0, MOST_UNPACKED - all + 1);
                    all += size;
                    held += HELD.matcher(entry.getName()).matches() ? size : 0;
                }
                if (all > MOST_UNPACKED || held > MOST_HELD) {
                    throw Refusal.invalid(
                            "It unpacks to over 1 GB, or its styles, links and notes to over 32 MB. Split it.");
                }
            }
        }
    }
}
