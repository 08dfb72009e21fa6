package dev.plenum.platform.sql;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One of the statements that {@link Sql} sends together, and what becomes of its result. */
public record Statement(String sql, List<@Nullable Object> values, Result result) {
    public interface Result {
        void read(PreparedStatement atThisResult) throws SQLException;
    }

    public static Statement of(String sql, @Nullable Object... values) {
        return new Statement(sql, Arrays.asList(values), ignored -> {});
    }

    static Statement insert(String table, Map<String, @Nullable Object> columns) {
        return of(
                "insert into " + table + " (" + String.join(", ", columns.keySet()) + ") values (?"
                        + ", ?".repeat(columns.size() - 1) + ")",
                columns.values().toArray());
    }

    <T> Statement reading(Sql.Row<T> reader, Consumer<List<T>> rows) {
        return new Statement(sql, values, statement -> {
            List<T> found = new ArrayList<>();
            try (ResultSet row = statement.getResultSet()) {
                while (row.next()) {
                    found.add(reader.read(row));
                }
            }
            rows.accept(found);
        });
    }
}
