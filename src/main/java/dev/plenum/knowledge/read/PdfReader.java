package dev.plenum.knowledge.read;

import dev.plenum.core.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.text.Bidi;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.zip.InflaterInputStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.contentstream.operator.Operator;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSObjectKey;
import org.apache.pdfbox.cos.COSStream;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.encryption.InvalidPasswordException;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationFreeText;
import org.apache.pdfbox.pdmodel.interactive.form.PDAcroForm;
import org.apache.pdfbox.pdmodel.interactive.form.PDChoice;
import org.apache.pdfbox.pdmodel.interactive.form.PDField;
import org.apache.pdfbox.pdmodel.interactive.form.PDSignatureField;
import org.apache.pdfbox.pdmodel.interactive.form.PDTerminalField;
import org.apache.pdfbox.pdmodel.interactive.form.PDTextField;
import org.apache.pdfbox.text.PDFTextStripper;
import org.apache.pdfbox.text.TextPosition;
import org.jspecify.annotations.Nullable;

/** Reads a PDF page by page. It uses PDFBox without Tika, whose events lack the positions that show a table. */
final class PdfReader extends PDFTextStripper {
    private static final int MOST_GLYPHS = 500_000;
    private static final long MOST_UNPACKED = 64L << 20;

    private final Output sink;
    private final PdfLayout layout;
    private final IdentityHashMap<COSDictionary, String> fields = new IdentityHashMap<>();
    private final List<PdfLayout.Piece> pieces = new ArrayList<>();
    private int glyphs;
    private PdfPaint paint = new PdfPaint();

    private PdfReader(Output sink) {
        this.sink = sink;
        layout = new PdfLayout(sink);
    }

    static void read(byte[] bytes, Output output) throws IOException {
        try (PDDocument pdf = Loader.loadPDF(bytes)) {
            checkSize(pdf);
            output.title(Objects.toString(pdf.getDocumentInformation().getTitle(), ""));
            PdfReader reader = new PdfReader(output);
            reader.findFields(pdf);
            reader.writeText(pdf, Writer.nullWriter());
        } catch (InvalidPasswordException e) {
            throw Refusal.invalid("This PDF is encrypted. Save it without a password.");
        }
    }

    /** PDFBox unpacks each stream whole, in memory. It leaves pictures alone. */
    private static void checkSize(PDDocument pdf) {
        for (COSObjectKey key : List.copyOf(pdf.getDocument().getXrefTable().keySet())) {
            if (pdf.getDocument().getObjectFromPool(key).getObject() instanceof COSStream stream
                    && !COSName.IMAGE.equals(stream.getCOSName(COSName.SUBTYPE))
                    && !COSName.EMBEDDED_FILE.equals(stream.getCOSName(COSName.TYPE))
                    && unpacksToTooMuch(stream)) {
                throw Refusal.invalid("A part of this PDF unpacks to over 64 MB. Export it again.");
            }
        }
    }

    private static boolean unpacksToTooMuch(COSStream stream) {
        try (InputStream unpacked = new InflaterInputStream(stream.createRawInputStream())) {
            return unpacked.skip(MOST_UNPACKED) == MOST_UNPACKED;
        } catch (IOException notDeflated) {
            return false;
        }
    }

    private void findFields(PDDocument pdf) {
        PDAcroForm form = pdf.getDocumentCatalog().getAcroForm(null);
        for (PDField field : form == null ? List.<PDField>of() : form.getFieldTree()) {
            boolean isSecret = field instanceof PDTextField text && text.isPassword();
            if (field instanceof PDTerminalField && !(field instanceof PDSignatureField) && !isSecret) {
                String value = field instanceof PDChoice choice
                        ? String.join(", ", choice.getValue())
                        : field.getValueAsString();
                String name = StringUtils.firstNonBlank(field.getAlternateFieldName(), field.getPartialName(), "Field");
                if (!value.isBlank()) {
                    field.getWidgets().forEach(widget -> fields.put(widget.getCOSObject(), name + ": " + value));
                }
            }
        }
    }

    @Override
    protected void processOperator(Operator operator, List<COSBase> operands) throws IOException {
        paint.follow(operator.getName(), operands, getGraphicsState());
        super.processOperator(operator, operands);
    }

    @Override
    protected void processTextPosition(TextPosition glyph) {
        if (++glyphs > MOST_GLYPHS) {
            throw Refusal.invalid("A page of this PDF holds over 500,000 characters. Export it with smaller pages.");
        }
        float x = glyph.getTextMatrix().getTranslateX();
        float y = glyph.getTextMatrix().getTranslateY();
        float slack = 2 * glyph.getYScale() + 10;
        boolean onPage =
                x > -slack && y > -slack && x < glyph.getPageWidth() + slack && y < glyph.getPageHeight() + slack;
        if (onPage && paint.showsText(getGraphicsState())) {
            super.processTextPosition(glyph);
        }
    }

    @Override
    protected void writeString(String text, List<TextPosition> positions) {
        // Columns that are lined up with spaces arrive as one string. Only the whole has right-to-left text in order.
        boolean splits = text.contains("  ") && !Bidi.requiresBidi(text.toCharArray(), 0, text.length());
        int from = 0;
        int last = -1;
        for (int i = 0; i < positions.size(); i++) {
            TextPosition glyph = positions.get(i);
            if (glyph.getUnicode().isBlank()) {
                continue;
            }
            if (last < 0) {
                from = i;
            } else if (splits && glyph.getXDirAdj() - right(positions.get(last)) > size(glyph)) {
                add(null, positions.subList(from, last + 1));
                from = i;
            }
            last = i;
        }
        if (last >= 0) {
            add(splits ? null : text, positions.subList(from, last + 1));
        }
    }

    @Override
    protected void endPage(PDPage page) throws IOException {
        sink.page(getCurrentPageNo());
        if (paint.hasPicture() && pieces.isEmpty()) {
            sink.pageIsPicture();
        }
        layout.write(pieces);
        pieces.clear();
        paint = new PdfPaint();
        glyphs = 0;
        page.getAnnotations().stream()
                .filter(annotation -> !annotation.isHidden() && !annotation.isNoView())
                .map(annotation -> annotation instanceof PDAnnotationFreeText
                        ? annotation.getContents()
                        : fields.get(annotation.getCOSObject()))
                .filter(Objects::nonNull)
                .distinct()
                .forEach(sink::row);
    }

    /** @param text null to take it from the glyphs */
    private void add(@Nullable String text, List<TextPosition> run) {
        TextPosition first = run.get(0);
        float left = Float.MAX_VALUE;
        float right = 0;
        for (TextPosition glyph : run) {
            left = Math.min(left, glyph.getXDirAdj());
            right = Math.max(right, right(glyph));
        }
        String words =
                text != null ? text : run.stream().map(TextPosition::getUnicode).collect(Collectors.joining());
        pieces.add(new PdfLayout.Piece(words.strip(), left, right, first.getYDirAdj(), size(first)));
    }

    private static float right(TextPosition glyph) {
        return glyph.getXDirAdj() + glyph.getWidthDirAdj();
    }

    /** Some files state a size of 1 and scale it, and others the reverse. */
    private static float size(TextPosition glyph) {
        return Math.max(Math.abs(glyph.getYScale()), glyph.getHeightDir());
    }
}
