package dev.plenum.knowledge.read;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/**
 * Finds lines, paragraphs and tables from where a page's words stand. It keeps the order in which they are drawn, which
 * follows the columns of a page of prose.
 */
final class PdfLayout {
    private static final int LONGEST_NAME = 60;

    /** How many lines may come between two rows of a table, such as a page's footer and the next one's header. */
    private static final int MOST_BETWEEN = 4;

    private final Output output;
    private List<Piece> header = List.of();
    private int sinceRow;

    /** @param y of its last line, from the top */
    record Piece(String text, float left, float right, float y, float size) {
        Piece and(String between, Piece next) {
            return new Piece(
                    text + between + next.text,
                    Math.min(left, next.left),
                    Math.max(right, next.right),
                    next.y,
                    Math.max(size, next.size));
        }

        /** Below zero, it is the distance. */
        float overlap(Piece other) {
            return Math.min(right, other.right) - Math.max(left, other.left);
        }

        boolean isJustUnder(Piece other) {
            return overlap(other) > 0 && y > other.y && y - other.y < 1.5 * size;
        }
    }

    PdfLayout(Output output) {
        this.output = output;
    }

    void write(List<Piece> page) {
        List<List<Piece>> lines = lines(page);
        float y = 0;
        for (int i = 0; i < lines.size(); i++) {
            List<Piece> line = lines.get(i);
            Piece first = line.get(0);
            boolean isApart = first.y() - y > 2.2 * first.size() || first.y() < y - first.size();
            boolean isNextRow = fits(line, header)
                    && (sinceRow == 0 || (sinceRow <= MOST_BETWEEN && line.size() >= header.size() - 1));
            if (startsTable(lines, i)
                    && (!isNextRow
                            || ((sinceRow > 0 || isApart) && namesNumbers(lines, i))
                            || texts(line).equals(texts(header)))) {
                header = columns(lines, i);
                sinceRow = 0;
            } else if (isNextRow) {
                sinceRow = 0;
                row(line).write(texts(header), output::row);
            } else {
                sinceRow++;
                output.text((isApart ? "\n" : "")
                        + line.stream().map(Piece::text).collect(Collectors.joining("  ")) + "\n");
            }
            y = line.get(line.size() - 1).y();
        }
        sinceRow++;
    }

    /** Each is a list of cells. A cell that wraps is one piece. */
    private static List<List<Piece>> lines(List<Piece> page) {
        List<List<Piece>> lines = new ArrayList<>();
        for (Piece piece : phrases(page)) {
            List<Piece> line = lines.isEmpty() ? List.of() : last(lines);
            if (!line.isEmpty()
                    && piece.left() > last(line).right()
                    && piece.y() < last(line).y() + 0.7 * piece.size()) {
                joinWrapped(lines, piece);
                last(lines).add(piece);
            } else if (line.size() > 1
                    && piece.isJustUnder(last(line))
                    && piece.left() > line.get(line.size() - 2).right()) {
                line.set(line.size() - 1, last(line).and(" ", piece));
            } else {
                lines.add(new ArrayList<>(List.of(piece)));
            }
        }
        return lines;
    }

    /** The next cell starts higher up, so the last few lines were one cell. */
    private static void joinWrapped(List<List<Piece>> lines, Piece next) {
        int first = lines.size() - 1;
        while (first > 0
                && lines.get(first).size() == 1
                && lines.get(first - 1).size() == 1
                && lines.get(first).get(0).isJustUnder(lines.get(first - 1).get(0))
                && lines.get(first - 1).get(0).y() > next.y() - 0.8 * next.size()) {
            first--;
        }
        // More than a few are a column of prose.
        if (lines.size() - first <= 6) {
            while (lines.size() - 1 > first) {
                Piece more = lines.remove(first + 1).get(0);
                lines.get(first).set(0, lines.get(first).get(0).and(" ", more));
            }
        }
    }

    /** Joins the words that only a space parts. */
    private static List<Piece> phrases(List<Piece> page) {
        List<Piece> phrases = new ArrayList<>();
        for (Piece word : page) {
            Piece before = phrases.isEmpty() ? null : last(phrases);
            if (before != null
                    && before.text().length() < 1_000
                    && Math.abs(word.y() - before.y()) < 0.6 * before.size()
                    && -word.overlap(before) < 0.8 * before.size()) {
                phrases.set(phrases.size() - 1, before.and(" ", word));
            } else {
                phrases.add(word);
            }
        }
        return phrases;
    }

    private static boolean startsTable(List<List<Piece>> lines, int index) {
        List<Piece> line = lines.get(index);
        if (line.size() < 2 || index + 1 == lines.size() || !areNames(texts(line))) {
            return false;
        }
        // A line in the middle of a form is not a header.
        List<Piece> above = index == 0 ? List.of() : lines.get(index - 1);
        boolean continues = above.size() == line.size()
                && fits(above, line)
                && line.get(0).y() - above.get(0).y() < 2.2 * line.get(0).size();
        return !continues
                && fits(lines.get(index + 1), columns(lines, index))
                && (namesNumbers(lines, index)
                        || (line.size() > 2 && lines.get(index + 1).size() == line.size()));
    }

    /** Years name columns in pairs at least. One alone is a value, as a serial number is. */
    private static boolean areNames(List<String> texts) {
        long years = texts.stream()
                .filter(text -> StringUtils.getDigits(text).length() > 3)
                .count();
        return years != 1
                && texts.stream()
                        .allMatch(text -> text.length() <= LONGEST_NAME && !Row.isNumber(text) && !text.contains(":"));
    }

    /** The header at the index, with a nameless first column if the rows have their labels there. */
    private static List<Piece> columns(List<List<Piece>> lines, int index) {
        List<Piece> columns = new ArrayList<>(lines.get(index));
        lines.subList(index + 1, Math.min(lines.size(), index + 5)).stream()
                .filter(line -> line.size() == columns.size() + 1
                        && line.get(0).right() < columns.get(0).left())
                .map(line -> line.get(0))
                .findFirst()
                .ifPresent(
                        label -> columns.add(0, new Piece("", label.left(), label.right(), label.y(), label.size())));
        return columns;
    }

    private static boolean namesNumbers(List<List<Piece>> lines, int index) {
        return lines.get(index + 1).stream().anyMatch(cell -> Row.isNumber(cell.text()));
    }

    /** Whether each cell stands under a column of its own. */
    private static boolean fits(List<Piece> line, List<Piece> header) {
        if (line.size() < 2 || line.size() > header.size() || header.size() > 100) {
            return false;
        }
        int previous = -1;
        for (Piece cell : line) {
            int column = columnOf(cell, header);
            if (column <= previous
                    || header.stream().filter(name -> name.overlap(cell) > 0).count() > 1) {
                return false;
            }
            previous = column;
        }
        return true;
    }

    private Row row(List<Piece> line) {
        List<String> cells = new ArrayList<>(Collections.nCopies(header.size(), ""));
        line.forEach(cell -> cells.set(columnOf(cell, header), cell.text()));
        return new Row(cells, line.size(), Row.Kind.BODY, false);
    }

    private static int columnOf(Piece cell, List<Piece> header) {
        int nearest = 0;
        for (int column = 1; column < header.size(); column++) {
            nearest = header.get(column).overlap(cell) > header.get(nearest).overlap(cell) ? column : nearest;
        }
        return nearest;
    }

    private static List<String> texts(List<Piece> line) {
        return line.stream().map(Piece::text).toList();
    }

    private static <T> T last(List<T> list) {
        return list.get(list.size() - 1);
    }
}
