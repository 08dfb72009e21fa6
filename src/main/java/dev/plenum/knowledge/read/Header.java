package dev.plenum.knowledge.read;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * The rows that name a table's columns. Those before them are titles and notes.
 *
 * @param names empty if the table has no header
 * @param end the first row of data
 */
record Header(int start, int end, List<String> names) {
    private static final int LONGEST_NAME = 200;

    /** @param rows the first of a table, none of them empty */
    static Header find(List<Row> rows) {
        int start = 0;
        while (start < rows.size() - 1 && isTitle(rows, start)) {
            start++;
        }
        if (start >= rows.size() - 1 || !isHeader(rows.get(start))) {
            return new Header(0, 0, List.of());
        }
        int end = start + 1;
        while (end < rows.size() - 1 && continuesHeader(rows, end)) {
            end++;
        }
        return new Header(start, end, names(rows.subList(start, end)));
    }

    private static boolean isHeader(Row row) {
        return row.kind() == Row.Kind.HEADER
                || (row.hasOnlyNames()
                        && !(row.width() == 2
                                && row.at(0).endsWith(":")
                                && !row.at(1).endsWith(":")))
                || (row.kind() == Row.Kind.PLAIN && isScale(row));
    }

    /** The top of a grid such as a price for each length, whose columns are named by rising numbers or dates. */
    private static boolean isScale(Row row) {
        List<String> digits = row.filled()
                .filter(column -> column > 0)
                .mapToObj(row::at)
                .filter(Row::isNumber)
                .map(cell -> StringUtils.leftPad(StringUtils.getDigits(cell), 20))
                .toList();
        return !Row.isNumber(row.at(0))
                && digits.size() >= (row.at(0).isEmpty() ? 2 : 3)
                && IntStream.range(1, digits.size())
                        .allMatch(i -> digits.get(i - 1).compareTo(digits.get(i)) < 0);
    }

    private static boolean isTitle(List<Row> rows, int index) {
        Row row = rows.get(index);
        if (row.own() == 1 && row.width() > 1 && !row.at(0).isEmpty()) {
            return true;
        }
        if (row.kind() == Row.Kind.HEADER || continuesHeader(rows, index + 1)) {
            return false;
        }
        if (row.own() > 1
                && row.hasOnlyNames()
                && !rows.get(index + 1).afterGap()
                && row.namesNumbersOf(rows.get(index + 1))) {
            return false;
        }
        for (int below = index + 1; below < rows.size() - 1; below++) {
            Row wider = rows.get(below);
            if (wider.kind() == Row.Kind.HEADER) {
                return true;
            }
            if (wider.own() > 1
                    && (wider.width() > row.width()
                            || (wider.afterGap() && !rows.get(below + 1).afterGap()))) {
                boolean namesNumbers = wider.namesNumbersOf(rows.get(below + 1));
                boolean standsOut = wider.width() > row.width()
                        && (wider.afterGap() || (wider.width() > 2 && wider.width() >= 2 * row.width()));
                if (isHeader(wider) && (namesNumbers || standsOut || continuesHeader(rows, below + 1))) {
                    return true;
                }
                if (row.own() > 1 || wider.width() > 2) {
                    return false;
                }
            }
        }
        return false;
    }

    /** Whether the row at the index divides the columns of the one above it, or gives their units. */
    private static boolean continuesHeader(List<Row> rows, int index) {
        if (index >= rows.size() - 1) {
            return false;
        }
        Row upper = rows.get(index - 1);
        Row lower = rows.get(index);
        if (upper.kind() == Row.Kind.HEADER && lower.kind() == Row.Kind.HEADER) {
            return true;
        }
        if (lower.afterGap()
                || !lower.hasOnlyNames()
                || (upper.own() == 1 && !upper.at(0).isEmpty())) {
            return false;
        }
        boolean divides = lower.filled()
                .anyMatch(column -> column > 0
                        && !upper.at(column - 1).isEmpty()
                        && !lower.at(column - 1).isEmpty()
                        && (upper.at(column).isEmpty() || upper.at(column).equals(upper.at(column - 1))));
        boolean namesNumbers = lower.namesNumbersOf(rows.get(index + 1));
        boolean interlocks = upper.filled().max().orElse(0) >= upper.width()
                || upper.filled()
                        .anyMatch(column ->
                                lower.at(column).isEmpty() || lower.at(column).equals(upper.at(column)))
                || lower.filled().mapToObj(lower::at).distinct().count() < lower.width();
        return (divides && (upper.own() < upper.width() || (interlocks && namesNumbers)))
                || (lower.at(0).isEmpty() && !upper.at(0).isEmpty() && namesNumbers);
    }

    private static List<String> names(List<Row> rows) {
        int width = rows.stream().mapToInt(row -> row.cells().size()).max().orElse(0);
        Row last = rows.get(rows.size() - 1);
        String[] carried = new String[rows.size()];
        List<String> names = new ArrayList<>();
        for (int column = 0; column < width; column++) {
            List<String> parts = new ArrayList<>();
            for (int i = 0; i < rows.size(); i++) {
                // A CSV keeps a merged cell's text in its first column only.
                String text = rows.get(i).at(column);
                if (!text.isEmpty() || column == 0 || last.at(column).isEmpty()) {
                    carried[i] = text;
                }
                if (!carried[i].isEmpty() && !parts.contains(carried[i])) {
                    parts.add(carried[i]);
                }
            }
            String name = StringUtils.normalizeSpace(String.join(" ", parts));
            names.add(StringUtils.stripEnd(StringUtils.left(name, LONGEST_NAME), ":"));
        }
        return names;
    }
}
