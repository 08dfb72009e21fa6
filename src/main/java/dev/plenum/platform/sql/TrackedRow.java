package dev.plenum.platform.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A row that changes in memory, and what its table holds of it. */
final class TrackedRow {
    private final String table;
    private final Object row;
    private final List<String> key;

    /** Empty while the row is not in its table. */
    private Map<String, @Nullable Object> stored;

    TrackedRow(String table, Object row, boolean isNew, List<String> key) {
        this.table = table;
        this.row = row;
        this.key = key;
        this.stored = isNew ? Map.of() : Columns.values(row);
    }

    /** What brings the table up to date, which counts as sent from here on. Empty if nothing has changed. */
    Optional<Statement> write() {
        Map<String, @Nullable Object> before = stored;
        stored = Columns.values(row);
        if (before.isEmpty()) {
            return Optional.of(Statement.insert(table, stored));
        }
        StringJoiner text =
                new StringJoiner(", ", "update " + table + " set ", " where " + String.join(" = ? and ", key) + " = ?");
        List<@Nullable Object> values = new ArrayList<>();
        stored.forEach((column, value) -> {
            if (!Objects.equals(value, before.get(column))) {
                text.add(column + " = ?");
                values.add(value);
            }
        });
        if (values.isEmpty()) {
            return Optional.empty();
        }
        key.forEach(column -> values.add(stored.get(column)));
        return Optional.of(Statement.of(text.toString(), values.toArray()));
    }
}
