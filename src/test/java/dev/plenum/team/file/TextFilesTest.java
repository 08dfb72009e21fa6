package dev.plenum.team.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextFilesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {"", "Grüße", "Größe; Übermaß; Straße", "5 €", "a\u00A0b", "a ~{ b", "\u001B[31mred\u001B(B"})
    void every_promised_encoding_gives_the_same_text(String text) {
        for (String charset : List.of("UTF-8", "windows-1252", "UTF-16", "x-UTF-16LE-BOM", "X-UTF-32BE-BOM")) {
            assertThat(TextFiles.decode(text.getBytes(Charset.forName(charset))))
                    .as(charset)
                    .contains(text);
        }
    }

    @Test
    void an_accent_late_in_a_long_file_is_read() {
        String text = "plain words ".repeat(10_000) + "café";

        assertThat(TextFiles.decode(text.getBytes(StandardCharsets.UTF_8))).contains(text);
    }

    @Test
    void a_character_cut_in_two_is_left_out() {
        byte[] longer = "aé€€".getBytes(StandardCharsets.UTF_8);

        assertThat(TextFiles.decodeAny(Arrays.copyOf(longer, 8), 7, null).map(TextFiles.Decoded::text))
                .contains("aé€");
    }

    @Test
    void a_japanese_table_is_read() {
        String text = "氏名,部署,金額\n" + "山田太郎,営業部,120\n鈴木花子,総務部,80\n".repeat(50);
        byte[] bytes = text.getBytes(Charset.forName("windows-31j"));

        assertThat(TextFiles.decodeAny(bytes, bytes.length, null).map(TextFiles.Decoded::text))
                .contains(text);
    }

    @Test
    void a_file_that_is_partly_utf_8_is_refused() {
        byte[] joined = ArrayUtils.addAll(
                "The café is open in the summer.\n".getBytes(StandardCharsets.UTF_8),
                "The café is closed in the winter.\n".getBytes(Charset.forName("windows-1252")));

        assertThat(TextFiles.decode(joined)).isEmpty();
        assertThat(TextFiles.decodeAny(joined, joined.length, null)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
        windows-1252 > Item,Price,Widget,£12.50,Gadget,£8.00,Cable,£3.10
        windows-1252 > Zone,Temp,Area,A,20°C,12 m²,B,5°C,30 m³,C,±2°C,½ m
        windows-1252 > Item,Cost,Mooring,€400,Winter,€900
        windows-1252 > Name;Straße;Größe;Müller;Ringweg;12;Weiß;Hauptstraße;40
        windows-1252 > Nombre;Dirección;Año;Ruiz;Madrid;Peña;Málaga
        windows-1250 > A kikötő télen zárva van, és a hajókat a következő tavaszig a parton őrzik.
        windows-1250 > Opłata za postój wynosi sto złotych i należy ją wnieść przed końcem miesiąca.
        windows-1250 > Přístav je v zimě zavřený a lodě zůstávají na břehu až do příštího jara.
        windows-1253 > Άνοιξη: το λιμάνι είναι ανοιχτό και τα σκάφη μπορούν να δέσουν στην προβλήτα.
        windows-1254 > Liman kışın kapalıdır ve tekneler bir sonraki bahara kadar karada kalır.
        """)
    void a_document_is_read_in_its_own_encoding(String charset, String text) {
        byte[] bytes = text.getBytes(Charset.forName(charset));

        assertThat(TextFiles.decodeAny(bytes, bytes.length, null).map(TextFiles.Decoded::text))
                .contains(text);
    }

    @ParameterizedTest
    @CsvSource({
        "UTF-16LE, The café is closed",
        "windows-1251, 'agents: [{ name: claims.acme.eth, role: expert, expertise: возвраты и счета }]'",
        "windows-1250, Opłata za postój wynosi sto złotych",
        "windows-1250, Přístav je v zimě zavřený",
        "windows-1254, Liman kışın kapalıdır",
        "windows-1251, Страховая компания выплачивает возмещение в течение тридцати дней",
        "Shift_JIS, 保険会社は三十日以内に保険金を支払います。よろしくお願いいたします。"
    })
    void another_encoding_is_refused_and_not_misread(String charset, String text) {
        assertThat(TextFiles.decode(text.getBytes(Charset.forName(charset)))).isEmpty();
    }
}
