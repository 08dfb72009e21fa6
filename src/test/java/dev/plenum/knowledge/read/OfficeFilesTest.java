package dev.plenum.knowledge.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.plenum.knowledge.Passage;
import dev.plenum.team.Document;
import dev.plenum.testing.Alongside;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.PDPageContentStream.AppendMode;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;
import org.apache.pdfbox.pdmodel.interactive.form.PDAcroForm;
import org.apache.pdfbox.pdmodel.interactive.form.PDTextField;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.usermodel.WorkbookFactory;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.ss.util.CellUtil;
import org.apache.poi.xslf.usermodel.SlideLayout;
import org.apache.poi.xslf.usermodel.XMLSlideShow;
import org.apache.poi.xslf.usermodel.XSLFSlide;
import org.apache.poi.xslf.usermodel.XSLFTable;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Alongside
class OfficeFilesTest {
    private static final String RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/";

    @Test
    void a_word_table_keeps_its_rows_paragraphs_and_inner_tables_apart() throws IOException {
        String inner = table(row(p("Day"), p("Tide")), row(p("Monday"), p("6")));
        String body = table(
                row(p("Length"), p("Fee")),
                row("<w:tcPr><w:vMerge w:val='restart'/></w:tcPr>" + p("8"), p("Zone 2") + p("500 euros")),
                row("<w:tcPr><w:vMerge/></w:tcPr><w:p/>", p("See") + inner + p("below")),
                row("<w:tcPr><w:gridSpan w:val='2'/></w:tcPr>" + p("Winter")));

        assertThat(text(word(body, Map.of())))
                .isEqualTo(
                        "Length: 8; Fee: Zone 2\n500 euros\n\nLength: 8; Fee: See\nDay: Monday; Tide: 6\nbelow\n\nWinter");
    }

    @Test
    void clauses_have_the_numbers_that_word_shows() throws IOException {
        String level = "<w:lvl w:ilvl='%d'><w:start w:val='1'/><w:numFmt w:val='%s'/><w:lvlText w:val='%s'/></w:lvl>";
        String numbering = "<w:abstractNum w:abstractNumId='0'>" + level.formatted(0, "decimal", "%1.")
                + level.formatted(1, "decimal", "%1.%2") + level.formatted(2, "lowerLetter", "(%3)") + """
                </w:abstractNum><w:num w:numId='1'><w:abstractNumId w:val='0'/></w:num>
                <w:num w:numId='2'><w:abstractNumId w:val='0'/>
                <w:lvlOverride w:ilvl='0'><w:startOverride w:val='1'/></w:lvlOverride></w:num>""";
        String styles = "<w:style w:styleId='Clause'><w:pPr><w:numPr><w:numId w:val='1'/></w:numPr></w:pPr></w:style>";
        String styled = "<w:p><w:pPr><w:pStyle w:val='Clause'/></w:pPr><w:r><w:t>A</w:t></w:r></w:p>";
        String item =
                "<w:p><w:pPr><w:numPr><w:ilvl w:val='%d'/><w:numId w:val='%d'/></w:numPr></w:pPr><w:r><w:t>B</w:t></w:r></w:p>";
        String body = styled
                + item.formatted(1, 1)
                + styled
                + item.formatted(1, 1).repeat(2)
                + item.formatted(2, 1)
                + item.formatted(0, 2).repeat(2);

        assertThat(text(word(body, Map.of("numbering", numbering, "styles", styles)))
                        .split("\n\n"))
                .containsExactly("1. A", "1.1 B", "2. A", "2.1 B", "2.2 B", "(a) B", "1. B", "2. B");
    }

    @Test
    void word_gives_notes_but_nothing_hidden_deleted_or_commented() throws IOException {
        String body = """
                <w:p><w:r><w:t>Pay </w:t></w:r><w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r>
                <w:del><w:r><w:delText>300</w:delText></w:r></w:del><w:ins><w:r><w:t>500</w:t></w:r></w:ins>
                <w:r><w:instrText>PAGE</w:instrText><w:commentReference w:id='1'/><w:footnoteReference w:id='2'/></w:r></w:p>""";
        Map<String, String> parts = Map.of(
                "comments", "<w:comment w:id='1'>" + p("Too low") + "</w:comment>",
                "footnotes", "<w:footnote w:id='2'>" + p("With tax") + "</w:footnote>");

        assertThat(text(word(body, parts))).isEqualToIgnoringNewLines("Pay 500 [note: With tax]");
    }

    @Test
    void a_file_that_breaks_off_is_refused_and_not_read_in_part() throws IOException {
        byte[] broken = word(p("Pay") + "<w:p>", Map.of());

        assertThatThrownBy(() -> text(broken)).hasMessageContaining("corrupt");
    }

    @Test
    void a_failure_to_keep_a_passage_is_not_blamed_on_the_file() throws IOException {
        Document file = Document.of("a.docx", word(p("Pay now. ".repeat(500)), Map.of()));
        RuntimeException outage = new IllegalStateException("The database is down.");

        assertThatThrownBy(() -> DocumentReader.read(file, passage -> {
                    throw outage;
                }))
                .isSameAs(outage);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void a_workbook_reads_as_it_shows(boolean xlsx) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Workbook book = WorkbookFactory.create(xlsx)) {
            if (book instanceof XSSFWorkbook modern) {
                modern.getCTWorkbook().getWorkbookPr().setDate1904(true);
            }
            Sheet sheet = book.createSheet("Fees");
            fill(book.createSheet("Margins"), 0, "secret");
            book.setSheetHidden(1, true);
            book.createSheet("Empty");
            fill(sheet, 0, "Zone", "Cost", "Fee", "From", "Open");
            fill(sheet, 1, "North", "secret");
            fill(sheet, 2, "", "", "ask");
            fill(sheet, 3, "secret");
            sheet.addMergedRegion(CellRangeAddress.valueOf("A2:A3"));
            sheet.setColumnHidden(1, true);
            sheet.getRow(3).setZeroHeight(true);
            Cell fee = formatted(sheet, 2, "#,##0.00");
            fee.setCellFormula("1000+234.5");
            book.getCreationHelper().createFormulaEvaluator().evaluateAll();
            fee.setCellComment(sheet.createDrawingPatriarch()
                    .createCellComment(book.getCreationHelper().createClientAnchor()));
            fee.getCellComment().setString(book.getCreationHelper().createRichTextString("secret"));
            formatted(sheet, 3, "d mmm yyyy").setCellValue(LocalDate.of(2026, 10, 3));
            formatted(sheet, 4, "General").setCellValue(true);
            book.write(bytes);
        }

        assertThat(read(bytes.toByteArray()))
                .extracting(Passage::title, Passage::heading, Passage::text)
                .containsExactly(tuple(
                        "a",
                        "Fees",
                        "Zone: North; Fee: 1,234.50; From: 3 Oct 2026; Open: TRUE\n\nZone: North; Fee: ask"));
    }

    @Test
    void slides_are_pages_in_the_order_in_which_they_show() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (XMLSlideShow deck = new XMLSlideShow()) {
            for (int i = 1; i <= 11; i++) {
                XSLFSlide slide = deck.createSlide(deck.getSlideMasters().get(0).getLayout(SlideLayout.TITLE_ONLY));
                slide.getPlaceholder(0).setText("Slide " + i);
                slide.setHidden(i > 1 && i < 10);
            }
            XSLFTable table = deck.getSlides().get(10).createTable(2, 2);
            List<String> cells = List.of("Boat", "Fee", "Yawl", "9");
            for (int i = 0; i < cells.size(); i++) {
                table.getCell(i / 2, i % 2).setText(cells.get(i));
            }
            deck.setSlideOrder(deck.getSlides().get(10), 0);
            deck.write(bytes);
        }

        assertThat(read(bytes.toByteArray()))
                .extracting(Passage::page, Passage::heading, Passage::text)
                .containsExactly(
                        tuple(1, "Slide 11", "Boat: Yawl; Fee: 9"),
                        tuple(2, "Slide 1", "Slide 1"),
                        tuple(11, "Slide 10", "Slide 10"));
    }

    @Test
    void a_pdf_table_keeps_its_column_names_on_the_next_page_and_a_form_its_answers() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (PDDocument pdf = new PDDocument()) {
            draw(pdf, ",Zone,Fee", "Yawl,North,900", "Cat,,400");
            PDPage second = draw(pdf, "Ketch,South,700");
            PDAcroForm form = new PDAcroForm(pdf);
            pdf.getDocumentCatalog().setAcroForm(form);
            PDTextField owner = new PDTextField(form);
            owner.setPartialName("Owner");
            owner.getCOSObject().setString(COSName.V, "Ada");
            form.setFields(List.of(owner));
            second.setAnnotations(List.copyOf(owner.getWidgets()));
            pdf.save(bytes);
        }

        assertThat(read(bytes.toByteArray()))
                .extracting(Passage::page, Passage::text)
                .containsExactly(
                        tuple(1, "Yawl; Zone: North; Fee: 900\n\nCat; Fee: 400"),
                        tuple(2, "Ketch; Zone: South; Fee: 700\n\nOwner: Ada"));
    }

    @Test
    void a_price_that_is_struck_out_is_not_joined_to_the_new_one() throws IOException {
        String runs = """
            <w:p><w:r><w:rPr><w:strike/></w:rPr><w:t>500</w:t></w:r>\
            <w:r><w:rPr><w:strike w:val="0"/></w:rPr><w:t>400</w:t></w:r></w:p>""";

        assertThat(text(word(runs, Map.of()))).isEqualTo("400");
    }

    @Test
    void white_text_in_word_is_read_only_if_the_file_has_a_background_for_it() throws IOException {
        String white = p("Pay") + "<w:p>%s<w:r><w:rPr><w:color w:val='FFFFFF'/></w:rPr><w:t>nothing</w:t></w:r></w:p>";
        String shaded = "<w:pPr><w:shd w:val='clear' w:fill='%s'/></w:pPr>";

        assertThat(text(word(white.formatted(shaded.formatted("auto")), Map.of())))
                .isEqualTo("Pay");
        assertThat(text(word(white.formatted(shaded.formatted("002060")), Map.of())))
                .endsWith("nothing");
        assertThat(text(word(white.formatted("").replace("<w:color", "<w:outline/><w:color"), Map.of())))
                .endsWith("nothing");
        assertThat(text(word(white.formatted(""), Map.of("styles", shaded.formatted("002060")))))
                .endsWith("nothing");
    }

    @Test
    void white_text_in_a_pdf_is_read_only_on_a_page_that_has_been_painted() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (PDDocument pdf = new PDDocument()) {
            for (float paper : new float[] {0.2f, 1}) {
                try (PDPageContentStream content =
                        new PDPageContentStream(pdf, draw(pdf, "Pay"), AppendMode.APPEND, false)) {
                    content.setNonStrokingColor(paper);
                    content.addRect(0, 0, 600, 200);
                    content.fill();
                    content.setNonStrokingColor(1f, 1f, 1f);
                    content.setFont(new PDType1Font(Standard14Fonts.FontName.HELVETICA), 12);
                    content.beginText();
                    content.newLineAtOffset(50, 100);
                    content.showText("nothing");
                    content.endText();
                }
            }
            pdf.save(bytes);
        }

        assertThat(read(bytes.toByteArray())).extracting(Passage::text).containsExactly("Pay\n\nnothing", "Pay");
    }

    @Test
    void a_file_of_over_a_thousand_parts_is_read() throws IOException {
        Map<String, String> parts =
                IntStream.range(0, 1_100).boxed().collect(Collectors.toMap(i -> "picture" + i, i -> ""));

        assertThat(text(word(p("Pay"), parts))).isEqualTo("Pay");
    }

    @Test
    void a_small_file_that_unpacks_to_too_much_is_refused() throws IOException {
        byte[] bomb = word(p("Pay"), Map.of("styles", " ".repeat(33 << 20)));

        assertThatThrownBy(() -> text(bomb)).hasMessageContaining("unpacks to");
    }

    private static PDPage draw(PDDocument pdf, String... rows) throws IOException {
        PDPage page = new PDPage();
        pdf.addPage(page);
        try (PDPageContentStream content = new PDPageContentStream(pdf, page)) {
            content.setFont(new PDType1Font(Standard14Fonts.FontName.HELVETICA), 12);
            for (int row = 0; row < rows.length; row++) {
                String[] cells = rows[row].split(",");
                for (int column = 0; column < cells.length; column++) {
                    content.beginText();
                    content.newLineAtOffset(50 + 100 * column, 700 - 20 * row);
                    content.showText(cells[column]);
                    content.endText();
                }
            }
        }
        return page;
    }

    private static void fill(Sheet sheet, int row, String... cells) {
        for (int column = 0; column < cells.length; column++) {
            CellUtil.createCell(CellUtil.getRow(row, sheet), column, cells[column]);
        }
    }

    private static Cell formatted(Sheet sheet, int column, String format) {
        Cell cell = sheet.getRow(1).createCell(column);
        cell.setCellStyle(sheet.getWorkbook().createCellStyle());
        cell.getCellStyle().setDataFormat(sheet.getWorkbook().createDataFormat().getFormat(format));
        return cell;
    }

    private static String p(String text) {
        return "<w:p><w:r><w:t>" + text + "</w:t></w:r></w:p>";
    }

    private static String row(String... cells) {
        return "<w:tr><w:tc>" + String.join("</w:tc><w:tc>", cells) + "</w:tc></w:tr>";
    }

    private static String table(String... rows) {
        return "<w:tbl>" + String.join("", rows) + "</w:tbl>";
    }

    /** @param parts by the name of their root element */
    private static byte[] word(String body, Map<String, String> parts) throws IOException {
        String links =
                "<Relationships xmlns='http://schemas.openxmlformats.org/package/2006/relationships'>%s</Relationships>";
        String link = "<Relationship Id='%1$s' Type='" + RELATIONS + "%1$s' Target='%2$s.xml'/>";
        String part = "<w:%1$s xmlns:w='http://schemas.openxmlformats.org/wordprocessingml/2006/main'>%2$s</w:%1$s>";
        Map<String, String> files = new HashMap<>();
        files.put("[Content_Types].xml", """
                <Types xmlns='http://schemas.openxmlformats.org/package/2006/content-types'>
                <Default Extension='rels' ContentType='application/vnd.openxmlformats-package.relationships+xml'/>
                <Default Extension='xml' ContentType='application/xml'/><Override PartName='/word/styles.xml'
                ContentType='application/vnd.openxmlformats-officedocument.wordprocessingml.styles+xml'/><Override PartName='/word/document.xml'
                ContentType='application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml'/></Types>""");
        files.put("_rels/.rels", links.formatted(link.formatted("officeDocument", "word/document")));
        files.put("word/document.xml", part.formatted("document", "<w:body>" + body + "</w:body>"));
        files.put(
                "word/_rels/document.xml.rels",
                links.formatted(parts.keySet().stream()
                        .map(name -> link.formatted(name, name))
                        .collect(Collectors.joining())));
        parts.forEach((name, xml) -> files.put("word/" + name + ".xml", part.formatted(name, xml)));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> file : files.entrySet()) {
                zip.putNextEntry(new ZipEntry(file.getKey()));
                zip.write(file.getValue().getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    private static List<Passage> read(byte[] bytes) {
        return DocumentReader.read(Document.of("a", bytes));
    }

    private static String text(byte[] bytes) {
        return read(bytes).stream().map(Passage::text).collect(Collectors.joining("\n\n"));
    }
}
