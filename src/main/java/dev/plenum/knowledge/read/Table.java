package dev.plenum.knowledge.read;

import dev.plenum.core.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Takes a table cell by cell, and writes each row with its columns' names so that it makes sense in any passage. */
final class Table {
    private static final int SAMPLED_ROWS = 16;
    private static final int MOST_COLUMNS = 16_384;
    private static final int MOST_CELLS = 100_000_000;

    private final Consumer<String> lines;

    /** By first column. */
    private final Map<Integer, Merge> merges = new HashMap<>();

    private final List<Row> sample = new ArrayList<>();
    private List<String> cells = new ArrayList<>();
    private List<String> above = List.of();
    private List<String> names = List.of();
    private int number;
    private int allCells;
    private boolean sampling = true;
    private boolean started;
    private boolean afterGap;

    private static final class Merge {
        final int columns;
        final int lastRow;
        String text = "";

        Merge(int columns, int lastRow) {
            this.columns = columns;
            this.lastRow = lastRow;
        }
    }

    Table(Consumer<String> lines) {
        this.lines = lines;
    }

    /** For a format that lists every cell, even one that a merged cell covers. */
    void add(String text) {
        if (cells.size() < MOST_COLUMNS) {
            cells.add(text.replace('\u00A0', ' ').strip());
        } else if (!text.isBlank()) {
            throw tooWide();
        }
    }

    /** For a format that leaves out the cells that a merged cell covers. */
    void add(String text, int columns, int rows) {
        for (Merge over = merges.get(cells.size()); over != null; over = merges.get(cells.size())) {
            pad(cells.size() + over.columns);
        }
        int column = cells.size();
        add(text);
        if (columns > 1 || rows > 1) {
            merge(column, columns, rows);
            pad(Math.min(column + columns, MOST_COLUMNS));
        }
    }

    static Refusal tooWide() {
        return Refusal.invalid("A table has over 16,384 columns. Split it.");
    }

    /** The text over the next cell. */
    String above() {
        return cells.size() < above.size() ? above.get(cells.size()) : "";
    }

    /** A merged cell starts in the present row. */
    void merge(int column, int columns, int rows) {
        if (column >= 0 && column < MOST_COLUMNS) {
            merges.put(column, new Merge(Math.max(1, Math.min(columns, MOST_COLUMNS - column)), number + rows - 1));
        }
    }

    /** A sheet leaves out its empty rows. */
    void skipTo(int row) {
        if (row > number) {
            afterGap = true;
            number = row;
            merges.values().removeIf(merge -> merge.lastRow < number);
        }
    }

    /** Passes over a hidden row, which leaves no gap. */
    void skipRow() {
        cells = new ArrayList<>();
        number++;
        merges.values().removeIf(merge -> merge.lastRow < number);
    }

    void endRow(Row.Kind kind) {
        boolean isEmpty = cells.stream().allMatch(String::isEmpty);
        allCells += cells.size();
        if (allCells > MOST_CELLS) {
            throw Refusal.invalid("A table spans over 100 million cells, counting empty ones. Split it.");
        }
        int repeats = 0;
        for (Map.Entry<Integer, Merge> entry : merges.entrySet()) {
            int first = entry.getKey();
            Merge merge = entry.getValue();
            pad(first + merge.columns);
            merge.text = merge.text.isEmpty() ? cells.get(first) : merge.text;
            if (!merge.text.isEmpty()) {
                cells.subList(first, first + merge.columns).replaceAll(covered -> merge.text);
                repeats += merge.columns - 1;
            }
        }
        if (!isEmpty) {
            int filled = (int) cells.stream().filter(cell -> !cell.isEmpty()).count();
            take(new Row(cells, filled - repeats, kind, afterGap));
        }
        afterGap = isEmpty;
        above = cells;
        skipRow();
    }

    void finish() {
        while (!sample.isEmpty()) {
            flushSample();
        }
    }

    private void take(Row row) {
        // Another table may start under the first.
        sampling |= row.afterGap() || row.kind() == Row.Kind.HEADER;
        if (!sampling) {
            write(row);
            return;
        }
        sample.add(row);
        if (sample.size() >= SAMPLED_ROWS) {
            flushSample();
        }
    }

    private void flushSample() {
        List<Row> rows = List.copyOf(sample);
        sample.clear();
        sampling = false;
        Header header = Header.find(rows);
        int next = 1;
        if (!header.names().isEmpty() && (!started || isAnotherTable(header, rows))) {
            rows.subList(0, header.start()).forEach(row -> row.write(List.of(), lines));
            names = header.names();
            next = header.end() + 1;
        }
        started = true;
        write(rows.get(next - 1));
        rows.subList(next, rows.size()).forEach(this::take);
    }

    private boolean isAnotherTable(Header header, List<Row> rows) {
        Row last = rows.get(header.end() - 1);
        Row first = rows.get(header.end());
        return last.own() > 1
                && !first.afterGap()
                && rows.subList(0, header.start()).stream().allMatch(row -> row.own() == 1)
                && (last.kind() == Row.Kind.HEADER
                        || last.namesNumbersOf(first)
                        || header.names().equals(names));
    }

    private void write(Row row) {
        boolean isBanner = row.own() == 1 && row.width() > 1;
        row.write(isBanner ? List.of() : names, lines);
    }

    private void pad(int size) {
        while (cells.size() < size) {
            cells.add("");
        }
    }
}
