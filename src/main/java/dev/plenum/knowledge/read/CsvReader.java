package dev.plenum.knowledge.read;

import dev.plenum.core.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.lang3.StringUtils;

/** CSV as spreadsheets save it. */
final class CsvReader {
    private static final Pattern SEPARATOR_LINE = Pattern.compile("(?i)\\A\"?sep=.\"?\n");
    private static final int SAMPLED_ROWS = 50;
    private static final int MOST_MARKS = 500_000;

    private CsvReader() {}

    static void read(String file, Output output) {
        String source = SEPARATOR_LINE.matcher(file).replaceFirst("");
        checkWidth(source);
        char delimiter = Stream.of(',', ';', '\t', '|')
                .max(Comparator.comparingDouble(mark -> fit(source, mark)))
                .orElseThrow();
        Table table = new Table(output::row);
        try (CSVParser parser = parse(source, delimiter)) {
            for (CSVRecord row : parser) {
                row.forEach(table::add);
                table.endRow(Row.Kind.PLAIN);
            }
        } catch (IOException | UncheckedIOException e) {
            throw Refusal.invalid("This CSV is broken: a quote is probably not closed.");
        }
        table.finish();
    }

    /** The parser holds a row whole, at many times its size. */
    private static void checkWidth(String source) {
        int marks = 0;
        boolean quoted = false;
        for (int i = 0; i < source.length(); i++) {
            char next = source.charAt(i);
            if (next == '"' && (quoted || i == 0 || ",;\t|\n \"".indexOf(source.charAt(i - 1)) >= 0)) {
                quoted = !quoted;
            } else if (!quoted && next == '\n') {
                marks = 0;
            } else if (!quoted && ",;\t|".indexOf(next) >= 0 && ++marks > MOST_MARKS) {
                throw Table.tooWide();
            }
        }
    }

    /** Excel saves such a table as ".txt". */
    static boolean isTabSeparated(String text) {
        List<String> lines =
                text.lines().filter(line -> !line.isEmpty()).limit(SAMPLED_ROWS).toList();
        Set<Integer> tabCounts =
                lines.stream().map(line -> StringUtils.countMatches(line, '\t')).collect(Collectors.toSet());
        return lines.size() > 1 && tabCounts.size() == 1 && lines.stream().anyMatch(line -> line.indexOf('\t') > 0);
    }

    /** How many of the first rows it cuts to one width of over a column. Of two that tie, the wider wins. */
    private static double fit(String source, char delimiter) {
        List<Integer> widths = new ArrayList<>();
        try (CSVParser parser = parse(source, delimiter)) {
            parser.stream().limit(SAMPLED_ROWS).forEach(row -> widths.add(row.size()));
        } catch (IOException | UncheckedIOException e) {
            // The rows before the fault still tell, and reading will report it.
        }
        Map<Integer, Long> rowsByWidth = widths.stream()
                .filter(width -> width > 1)
                .collect(Collectors.groupingBy(width -> width, Collectors.counting()));
        return rowsByWidth.entrySet().stream()
                .mapToDouble(entry -> entry.getValue() - 1.0 / entry.getKey())
                .max()
                .orElse(0);
    }

    private static CSVParser parse(String source, char delimiter) throws IOException {
        return CSVParser.parse(
                source,
                CSVFormat.DEFAULT
                        .builder()
                        .setDelimiter(delimiter)
                        .setIgnoreEmptyLines(false)
                        .setIgnoreSurroundingSpaces(true)
                        .setTrailingData(true)
                        .get());
    }
}
