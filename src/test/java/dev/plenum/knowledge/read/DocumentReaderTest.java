package dev.plenum.knowledge.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.plenum.knowledge.Passage;
import dev.plenum.knowledge.Samples;
import dev.plenum.team.Document;
import dev.plenum.testing.Alongside;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Alongside
class DocumentReaderTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "Peril,Excess\nHail,\"2,50\"\nWind,\"1,00\"",
                "Peril;Excess\r\nHail;2,50\r\nWind;1,00\r\n",
                "sep=;\nPeril;Excess\nHail;2,50\nWind;1,00",
                "\n;\nPeril;Excess\nHail;2,50\n;\nWind;1,00",
                "Peril\tExcess\nHail\t2,50\nWind\t1,00",
                "Peril|Excess\nHail|2,50\nWind|1,00",
                "Peril, Excess\nHail, \"2,50\"\nWind, \"1,00\"",
            })
    void a_table_reads_alike_however_it_was_saved(String csv) {
        assertThat(texts("a.csv", csv.getBytes(UTF_8)))
                .containsExactly("Peril: Hail; Excess: 2,50\n\nPeril: Wind; Excess: 1,00");
    }

    @Test
    void a_title_above_a_table_is_not_taken_for_its_header() {
        assertThat(texts("a.csv", "Rates;\nPeril;Excess\nHail;250".getBytes(UTF_8)))
                .containsExactly("Rates\n\nPeril: Hail; Excess: 250");
    }

    @Test
    void no_row_is_lost_to_a_hash_or_for_want_of_a_second_row_or_column() {
        assertThat(texts("a.csv", "# of claims,Peril\n3,Hail\n,Wind".getBytes(UTF_8)))
                .containsExactly("# of claims: 3; Peril: Hail\n\nPeril: Wind");
        assertThat(texts("a.csv", "Hail,Wind".getBytes(UTF_8))).containsExactly("Hail | Wind");
        assertThat(texts("a.csv", "Peril\nHail".getBytes(UTF_8))).containsExactly("Peril: Hail");
    }

    @ParameterizedTest
    @ValueSource(strings = {"windows-1251", "UTF-8", "UTF-16"})
    void a_page_is_read_in_the_charset_that_it_declares_unless_it_was_converted(String saved) {
        String page = "<meta charset='windows-1251'><p>Град покрыт.</p>";

        assertThat(texts("a.html", page.getBytes(Charset.forName(saved)))).containsExactly("Град покрыт.");
    }

    @Test
    void a_pdf_that_is_only_locked_against_editing_is_read() throws IOException {
        assertThat(texts("a.pdf", Samples.lockedPdf("", "Hail is covered."))).containsExactly("Hail is covered.");
    }

    @Test
    void a_price_that_is_struck_out_is_not_joined_to_the_new_one() {
        assertThat(texts("a.html", "<p>Pay <del>600</del><s>500</s>400 euros".getBytes(UTF_8)))
                .containsExactly("Pay 400 euros");
    }

    @Test
    void rich_text_is_not_taken_for_text() {
        assertThatThrownBy(() -> texts("a.rtf", "{\\rtf1\\ansi Hail}".getBytes(UTF_8)))
                .hasMessageContaining("Save it as one of those");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
        Price list,Q3 2026,/Boat,Price,Seats/Dinghy,400,3 > Price list | Q3 2026/Boat: Dinghy; Price: 400; Seats: 3
        Prices//Valid,2026//Boat,Price,Seats/Dinghy,400,3 > Prices/Valid | 2026/Boat: Dinghy; Price: 400; Seats: 3
        Boat,Price,/,Low,High/Dinghy,4,5 > Boat: Dinghy; Price Low: 4; Price High: 5
        ,2025,,2026,/Boat,Low,High,Low,High/Yawl,1,2,3,4 > Boat: Yawl; 2025 Low: 1; 2025 High: 2; 2026 Low: 3; 2026 High: 4
        Hull,,Fee,/Boat,Rig,Low,High/Yawl,gaff,4,5 > Hull Boat: Yawl; Hull Rig: gaff; Fee Low: 4; Fee High: 5
        Boat,Price,Weight/,EUR,kg/Yawl,9,80 > Boat: Yawl; Price EUR: 9; Weight kg: 80
        Name,/Dinghy,400/Yawl,900 > Name: Dinghy; 400/Name: Yawl; 900
        Name,Role,/Ada,Cook,days/Bo,Mate,nights > Name: Ada; Role: Cook; days/Name: Bo; Role: Mate; nights
        ,Colour,Rig/Yawl,red,gaff/Cat,blue,none > Yawl; Colour: red; Rig: gaff/Cat; Colour: blue; Rig: none
        Metres,8,10,12/Summer,400,520,690 > Metres: Summer; 8: 400; 10: 520; 12: 690
        Dinghy,400/Yawl,900 > Dinghy | 400/Yawl | 900
        Boat,Price/Yawl,9//Crew/Role,Pay/Cook,5 > Boat: Yawl; Price: 9/Crew/Role: Cook; Pay: 5
        Boat,Price//Yawl,ask//Cat,5 > Boat: Yawl; Price: ask/Boat: Cat; Price: 5
        """)
    void the_real_header_names_the_columns(String csv, String rows) {
        assertThat(texts("a.csv", csv.replace('/', '\n').getBytes(UTF_8))).containsExactly(rows.replace("/", "\n\n"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
        a.md > '| Length | Fee |/|---|--:|/' > '| 8 | 400 |/'
        a.md > '<table><tr><th>Length<th>Fee/' > '<tr><td>8<td>400/'
        a.txt > 'Length\tFee/' > '8\t400/'
        a.html > '<table><tr><td>Length<td>Fee' > '<tr><td>8<td><p>400'
        a.xls > '<html><table><tr><td>Length<td>Fee' > '<tr><td>8<td>400'
        """)
    void every_row_of_a_long_table_has_its_column_names(String path, String header, String row) {
        List<String> passages =
                texts(path, (header + row.repeat(4_000)).replace('/', '\n').getBytes(UTF_8));

        assertThat(String.join("\n\n", passages).split("\n\n")).hasSize(4_000).containsOnly("Length: 8; Fee: 400");
    }

    @Test
    void a_page_is_read_as_it_shows() {
        String page = """
                <nav>Home</nav><p hidden>a</p><p style="display: none">b</p><script>c</script>
                <ol start=3><li>Moor <b>here</b><li><p>Pay</ol>
                <table><tr><th rowspan=2>Zone<th colspan=2>Fee<tr><th>Day<th>Week
                <tr><td rowspan=2>North<td>5<td>30<tr><td>6<td><p>35<p>in cash</table>
                <table><tr><th>Owner<td>Ada<tr><th>Port<td>Eelbrook</table>""";

        assertThat(texts("a.html", page.getBytes(UTF_8))).containsExactly("""
                3. Moor here
                4. Pay

                Zone: North; Fee Day: 5; Fee Week: 30

                Zone: North; Fee Day: 6; Fee Week: 35
                in cash

                Owner | Ada

                Port | Eelbrook""");
    }

    @Test
    void a_row_of_endless_cells_is_refused() {
        assertThatThrownBy(() -> texts("a.csv", ",".repeat(600_000).getBytes(UTF_8)))
                .hasMessageContaining("columns");
    }

    @Test
    void front_matter_and_comments_are_not_text() {
        String text = "---\ntitle: Fees\ndraft: true\n---\nPay<!-- not\nyet --> now `<!-- x -->`.\n";

        assertThat(DocumentReader.read(Document.of("a.md", text.getBytes(UTF_8))))
                .extracting(Passage::title, Passage::text)
                .containsExactly(tuple("Fees", "Pay now `<!-- x -->`."));
    }

    @ParameterizedTest
    @CsvSource({"##, ##, a.md", "#, #, a.md", "#, ##, Refunds"})
    void the_first_heading_is_the_title_only_if_it_stands_over_the_rest(String first, String second, String title) {
        String text = first + " Refunds\nIn a week.\n" + second + " Winter\nClosed.";

        assertThat(DocumentReader.read(Document.of("a.md", text.getBytes(UTF_8)), passage -> {})
                        .title())
                .isEqualTo(title);
    }

    @ParameterizedTest
    @CsvSource({
        "Shift_JIS, windows-31j, 保険会社は三十日以内に保険金を支払います。",
        "windows-1251, windows-1251, страховая компания выплачивает возмещение в течение тридцати дней",
        "GBK, GB18030, 保险公司在三十天内支付赔偿金。",
        "windows-1252, windows-1252, Grüße für 5 €"
    })
    void text_in_an_older_encoding_is_read_and_the_encoding_is_told(String saved, String told, String line) {
        List<Passage> passages = new ArrayList<>();
        Document file = Document.of("a.txt", (line + "\r\n").repeat(10).getBytes(Charset.forName(saved)));

        assertThat(DocumentReader.read(file, passages::add).encoding()).isEqualTo(told);
        assertThat(passages.get(0).text()).startsWith(line);
    }

    @Test
    void text_whose_encoding_is_in_doubt_is_refused_for_that() {
        byte[] mixed = ArrayUtils.addAll("Grüße ".getBytes(UTF_8), (byte) 0xE9, (byte) ' ');

        assertThatThrownBy(() -> texts("a.txt", mixed)).hasMessageContaining("encoding");
        assertThatThrownBy(() -> texts("a.txt", "Hail".getBytes(StandardCharsets.UTF_16LE)))
                .hasMessageContaining("encoding");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "港は冬の間、閉まります。",
                "他说：“港口关闭。”",
                "बंदरगाह सर्दियों में बंद है। ",
                "هل الميناء مغلق في الشتاء؟ ",
                "Is it shut, e.g. in May? "
            })
    void a_passage_ends_with_a_sentence_in_any_script(String sentence) {
        assertThat(texts("a.txt", sentence.repeat(300).getBytes(UTF_8)))
                .hasSizeGreaterThan(2)
                .allMatch(text -> text.endsWith(sentence.strip()));
    }

    @Test
    void the_start_of_a_file_keeps_code_as_it_is() {
        Document script = Document.of("a.sh", ("# Fees\n  a | b\n" + "x".repeat(500)).getBytes(UTF_8));

        assertThat(DocumentReader.readStart(script, 17))
                .isEqualTo(new DocumentReader.Start("# Fees\n  a | b\nxx", false));
    }

    private static List<String> texts(String path, byte[] content) {
        return DocumentReader.read(Document.of(path, content)).stream()
                .map(Passage::text)
                .toList();
    }
}
