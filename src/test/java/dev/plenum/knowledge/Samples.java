package dev.plenum.knowledge;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.security.GeneralSecurityException;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.encryption.AccessPermission;
import org.apache.pdfbox.pdmodel.encryption.StandardProtectionPolicy;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;
import org.apache.pdfbox.pdmodel.graphics.color.PDDeviceGray;
import org.apache.pdfbox.pdmodel.graphics.image.PDImageXObject;
import org.apache.poi.poifs.crypt.EncryptionInfo;
import org.apache.poi.poifs.crypt.EncryptionMode;
import org.apache.poi.poifs.crypt.Encryptor;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.xwpf.usermodel.XWPFDocument;
import org.apache.poi.xwpf.usermodel.XWPFParagraph;
import org.apache.poi.xwpf.usermodel.XWPFTableRow;

/** PDF and DOCX files, made on the spot. */
public final class Samples {
    private Samples() {}

    /** An empty page has no content at all. */
    public static byte[] pdf(String title, String... pages) throws IOException {
        try (PDDocument pdf = written(pages)) {
            pdf.getDocumentInformation().setTitle(title);
            return saved(pdf);
        }
    }

    /** @param password empty for one that anyone can open, but not edit */
    public static byte[] lockedPdf(String password, String text) throws IOException {
        try (PDDocument pdf = written(text)) {
            pdf.protect(new StandardProtectionPolicy("owner", password, new AccessPermission()));
            return saved(pdf);
        }
    }

    public static byte[] scannedPdf() throws IOException {
        try (PDDocument pdf = written("");
                ByteArrayInputStream pixel = new ByteArrayInputStream(new byte[] {0, 0, (byte) 128})) {
            try (PDPageContentStream page = new PDPageContentStream(pdf, pdf.getPage(0))) {
                page.drawImage(
                        new PDImageXObject(pdf, pixel, COSName.RUN_LENGTH_DECODE, 1, 1, 8, PDDeviceGray.INSTANCE),
                        0,
                        0);
            }
            return saved(pdf);
        }
    }

    /** A heading, a paragraph and a table of one row. */
    public static byte[] docx(String heading, String text, String left, String right) throws IOException {
        try (XWPFDocument word = new XWPFDocument()) {
            XWPFParagraph first = word.createParagraph();
            first.setStyle("Heading1");
            first.createRun().setText(heading);
            word.createParagraph().createRun().setText(text);
            XWPFTableRow row = word.createTable(1, 2).getRow(0);
            row.getCell(0).setText(left);
            row.getCell(1).setText(right);
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            word.write(bytes);
            return bytes.toByteArray();
        }
    }

    public static byte[] locked(byte[] docx) throws IOException, GeneralSecurityException {
        try (POIFSFileSystem container = new POIFSFileSystem()) {
            Encryptor encryptor = new EncryptionInfo(EncryptionMode.standard).getEncryptor();
            encryptor.confirmPassword("secret");
            try (OutputStream inside = encryptor.getDataStream(container)) {
                inside.write(docx);
            }
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            container.writeFilesystem(bytes);
            return bytes.toByteArray();
        }
    }

    private static PDDocument written(String... pages) throws IOException {
        PDDocument pdf = new PDDocument();
        for (String text : pages) {
            PDPage page = new PDPage();
            pdf.addPage(page);
            if (!text.isEmpty()) {
                try (PDPageContentStream content = new PDPageContentStream(pdf, page)) {
                    content.beginText();
                    content.setFont(new PDType1Font(Standard14Fonts.FontName.HELVETICA), 12);
                    content.newLineAtOffset(50, 700);
                    content.showText(text);
                    content.endText();
                }
            }
        }
        return pdf;
    }

    private static byte[] saved(PDDocument pdf) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        pdf.save(bytes);
        return bytes.toByteArray();
    }
}
