import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plenum.knowledge.read.DocumentReader;
import dev.plenum.team.Document;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.xslf.usermodel.XMLSlideShow;
import org.apache.poi.xssf.streaming.SXSSFWorkbook;
import org.apache.poi.xwpf.usermodel.XWPFDocument;

/** The time and memory that it takes to read a file of 2 and of 20 MB. The arguments choose formats. */
final class Reading {
    private static final List<String> FORMATS =
            List.of("txt", "md", "csv", "html", "docx", "xlsx", "xls", "pptx", "pdf");
    private static final List<String> COLUMNS = List.of("Boat", "Owner", "Port", "Length", "Fee", "Berth");
    private static final int TRIAL_LINES = 10_000;
    private static final Random RANDOM = new Random(1);

    private Reading() {}

    public static void main(String[] args) throws Exception {
        if (args.length == 2 && args[0].equals("--file")) {
            measure(Path.of(args[1]));
            return;
        }
        for (String format : args.length == 0 ? FORMATS : List.of(args)) {
            double bytesPerLine = make(format, TRIAL_LINES).length / (double) TRIAL_LINES;
            for (int megabytes : List.of(2, 20)) {
                Path file = Files.createTempFile("reading", "." + format);
                try {
                    Files.write(file, make(format, (int) (megabytes * 1e6 / bytesPerLine)));
                    Process reader = new ProcessBuilder(
                                    Path.of(System.getProperty("java.home"), "bin", "java")
                                            .toString(),
                                    "-Xms1g",
                                    "-Xmx1g",
                                    "-Xmn32m",
                                    "-XX:+UseSerialGC",
                                    "-XX:TieredStopAtLevel=1",
                                    "-Djava.util.logging.manager=org.jboss.logmanager.LogManager",
                                    "-cp",
                                    System.getProperty("java.class.path"),
                                    "Reading",
                                    "--file",
                                    file.toString())
                            .inheritIO()
                            .start();
                    if (reader.waitFor() != 0) {
                        throw new IllegalStateException("The " + format + " file was not read.");
                    }
                } finally {
                    Files.delete(file);
                }
            }
        }
    }

    /** With so small a young generation, the old one's peak is an upper bound on what was held. */
    private static void measure(Path file) throws IOException {
        Document document = Document.of(file.toString(), Files.readAllBytes(file));
        AtomicInteger passages = new AtomicInteger();
        long start = System.nanoTime();
        DocumentReader.read(document, passage -> passages.incrementAndGet());
        double seconds = (System.nanoTime() - start) / 1e9;
        long peak = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getName().matches("(Eden|Survivor|Tenured).*"))
                .mapToLong(pool -> pool.getPeakUsage().getUsed())
                .sum();
        System.out.printf(
                Locale.ROOT,
                "%-5s %5.1f MB %7d passages %6.1f s %5d MB of heap%n",
                file.toString().replaceAll(".*\\.", ""),
                document.content().length / 1e6,
                passages.get(),
                seconds,
                peak >> 20);
    }

    private static byte[] make(String format, int lines) throws IOException {
        return switch (format) {
            case "txt" -> repeat(lines, () -> sentence() + " ").getBytes(UTF_8);
            case "md" ->
                repeat(lines, () -> "- word " + RANDOM.nextInt(1000) + "\n").getBytes(UTF_8);
            case "csv" ->
                (String.join(",", COLUMNS) + repeat(lines, () -> "\n" + String.join(",", cells()))).getBytes(UTF_8);
            case "html" ->
                ("<table><tr><th>" + String.join("<th>", COLUMNS)
                                + repeat(lines, () -> "<tr><td>" + String.join("<td>", cells())))
                        .getBytes(UTF_8);
            case "docx" -> word(lines);
            case "xlsx" -> sheets(new SXSSFWorkbook(), lines);
            case "xls" -> sheets(new HSSFWorkbook(), lines);
            case "pptx" -> slides(lines);
            case "pdf" -> pdf(lines);
            default -> throw new IllegalArgumentException("The formats are " + FORMATS);
        };
    }

    /** One table, which is written as XML because POI would take minutes. */
    private static byte[] word(int rows) throws IOException {
        ByteArrayOutputStream empty = new ByteArrayOutputStream();
        try (XWPFDocument word = new XWPFDocument()) {
            word.write(empty);
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipInputStream from = new ZipInputStream(new ByteArrayInputStream(empty.toByteArray()));
                ZipOutputStream to = new ZipOutputStream(bytes)) {
            for (ZipEntry entry = from.getNextEntry(); entry != null; entry = from.getNextEntry()) {
                to.putNextEntry(new ZipEntry(entry.getName()));
                if (entry.getName().equals("word/document.xml")) {
                    wordTable(rows, to);
                } else {
                    from.transferTo(to);
                }
            }
        }
        return bytes.toByteArray();
    }

    private static void wordTable(int rows, OutputStream to) throws IOException {
        to.write("<document xmlns='http://schemas.openxmlformats.org/wordprocessingml/2006/main'><body><tbl>"
                .getBytes(UTF_8));
        for (int row = 0; row < rows; row++) {
            String cells = String.join("</t></r></p></tc><tc><p><r><t>", row == 0 ? COLUMNS : cells());
            to.write(("<tr><tc><p><r><t>" + cells + "</t></r></p></tc></tr>").getBytes(UTF_8));
        }
        to.write("</tbl></body></document>".getBytes(UTF_8));
    }

    private static byte[] sheets(Workbook book, int rows) throws IOException {
        try (book) {
            for (int done = 0; done < rows; done += 60_000) {
                Sheet sheet = book.createSheet();
                for (int number = 0; number < Math.min(60_000, rows - done); number++) {
                    Row row = sheet.createRow(number);
                    for (String text : number == 0 ? COLUMNS : cells()) {
                        if (number > 0 && row.getPhysicalNumberOfCells() > 2) {
                            row.createCell(row.getPhysicalNumberOfCells()).setCellValue(Integer.parseInt(text));
                        } else {
                            row.createCell(row.getPhysicalNumberOfCells()).setCellValue(text);
                        }
                    }
                }
            }
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            book.write(bytes);
            return bytes.toByteArray();
        }
    }

    private static byte[] slides(int lines) throws IOException {
        try (XMLSlideShow deck = new XMLSlideShow()) {
            for (int done = 0; done < lines; done += 500) {
                deck.createSlide().createTextBox().setText(repeat(500, () -> sentence() + " "));
            }
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            deck.write(bytes);
            return bytes.toByteArray();
        }
    }

    private static byte[] pdf(int lines) throws IOException {
        try (PDDocument pdf = new PDDocument()) {
            PDType1Font font = new PDType1Font(Standard14Fonts.FontName.HELVETICA);
            for (int done = 0; done < lines; done += 50) {
                PDPage page = new PDPage();
                pdf.addPage(page);
                try (PDPageContentStream content =
                        new PDPageContentStream(pdf, page, PDPageContentStream.AppendMode.OVERWRITE, false)) {
                    content.beginText();
                    content.setFont(font, 10);
                    content.newLineAtOffset(50, 750);
                    for (int line = 0; line < 50; line++) {
                        content.showText(sentence());
                        content.newLineAtOffset(0, -13);
                    }
                    content.endText();
                }
            }
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            pdf.save(bytes);
            return bytes.toByteArray();
        }
    }

    private static List<String> cells() {
        return List.of(
                word(), word(), word(), "" + RANDOM.nextInt(30), "" + RANDOM.nextInt(9000), "" + RANDOM.nextInt(500));
    }

    private static String sentence() {
        return "A" + repeat(6, () -> " " + word()) + ".";
    }

    private static String word() {
        return Long.toString(RANDOM.nextLong() >>> 1, 36);
    }

    private static String repeat(int times, Supplier<String> piece) {
        return Stream.generate(piece).limit(times).collect(Collectors.joining());
    }
}
