package dev.plenum.platform.sql;

import com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import dev.plenum.core.ChannelId;
import dev.plenum.core.EnsName;
import dev.plenum.core.Json;
import dev.plenum.core.StoredAsJson;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns objects into columns and back. The field {@code createdAt} is the column {@code created_at}. A record inside
 * another lends its own columns, and is null when the first of them is. What is {@link StoredAsJson} is one column.
 */
public final class Columns {
    private static final Map<Class<?>, Shape> SHAPES = new ConcurrentHashMap<>();

    private Columns() {}

    /** @param nested null for a field that is one column */
    private record Part(
            Field field, String column, @Nullable Shape nested) {}

    private record Shape(List<Part> parts, Constructor<?> constructor) {}

    /** For a select list. */
    public static String of(Class<?> type) {
        return String.join(
                ", ", values(shape(type), null, new LinkedHashMap<>()).keySet());
    }

    /** A plain value, such as a number or a name, is read from the first column. */
    public static <T> T read(ResultSet row, Class<T> type) throws SQLException {
        return type.cast(isOneColumn(type) ? Objects.requireNonNull(value(row, 1, type)) : build(row, shape(type)));
    }

    static Map<String, @Nullable Object> values(Object row) {
        return values(shape(row.getClass()), row, new LinkedHashMap<>(64));
    }

    /** As the driver takes it. A collection becomes an array of text. */
    static @Nullable Object bind(@Nullable Object value) {
        if (value instanceof Instant time) {
            return time.atOffset(ZoneOffset.UTC);
        } else if (value instanceof StoredAsJson) {
            return Json.writeWithoutNulls(value);
        } else if (value instanceof Enum<?> constant) {
            return constant.name();
        } else if (value instanceof Collection<?> many) {
            return many.stream().map(one -> String.valueOf(bind(one))).toArray(String[]::new);
        }
        return value instanceof EnsName || value instanceof ChannelId ? value.toString() : value;
    }

    private static @Nullable Object value(ResultSet row, int column, Class<?> type) throws SQLException {
        Object value = row.getObject(column);
        if (value instanceof Timestamp time) {
            return time.toInstant();
        } else if (value instanceof java.sql.Date day) {
            return day.toLocalDate();
        } else if (value instanceof Array array) {
            return type.isArray() ? array.getArray() : List.of((String[]) array.getArray());
        } else if (value instanceof Number sum && type == long.class) {
            return sum.longValue();
        } else if (value instanceof String json && StoredAsJson.class.isAssignableFrom(type)) {
            return Json.read(json, type);
        } else if (value instanceof String name && type.isEnum()) {
            return Stream.of(type.getEnumConstants())
                    .filter(constant -> name.equals(bind(constant)))
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException(name + " is no " + type.getSimpleName()));
        } else if (value instanceof String name && type != String.class) {
            return type == EnsName.class ? new EnsName(name) : new ChannelId(name);
        }
        return value;
    }

    private static Object build(ResultSet row, Shape shape) throws SQLException {
        @Nullable Object[] values = new Object[shape.parts().size()];
        for (int i = 0; i < values.length; i++) {
            Part part = shape.parts().get(i);
            if (part.nested() == null) {
                values[i] =
                        value(row, row.findColumn(part.column()), part.field().getType());
            } else if (row.getObject(part.column()) != null) {
                values[i] = build(row, part.nested());
            }
        }
        try {
            if (shape.constructor().getDeclaringClass().isRecord()) {
                return shape.constructor().newInstance(values);
            }
            Object built = shape.constructor().newInstance();
            for (int i = 0; i < values.length; i++) {
                shape.parts().get(i).field().set(built, values[i]);
            }
            return built;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Map<String, @Nullable Object> values(
            Shape shape, @Nullable Object row, Map<String, @Nullable Object> values) {
        try {
            for (Part part : shape.parts()) {
                Object value = row == null ? null : part.field().get(row);
                if (part.nested() == null) {
                    values.put(part.column(), value);
                } else {
                    values(part.nested(), value, values);
                }
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
        return values;
    }

    private static boolean isOneColumn(Class<?> type) {
        return type.isEnum()
                || type == EnsName.class
                || type == ChannelId.class
                || StoredAsJson.class.isAssignableFrom(type)
                || type.getPackageName().startsWith("java.");
    }

    private static Shape shape(Class<?> type) {
        return SHAPES.computeIfAbsent(type, Columns::inspect);
    }

    private static Shape inspect(Class<?> type) {
        // Fields come in no promised order, and a record's constructor needs its own.
        List<String> order = type.isRecord()
                ? Stream.of(type.getRecordComponents())
                        .map(RecordComponent::getName)
                        .toList()
                : List.of();
        List<Part> parts = Stream.of(type.getDeclaredFields())
                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                .sorted(Comparator.comparingInt(field -> order.indexOf(field.getName())))
                .map(Columns::part)
                .toList();
        try {
            Constructor<?> constructor = type.getDeclaredConstructor(parts.stream()
                    .filter(part -> type.isRecord())
                    .map(part -> part.field().getType())
                    .toArray(Class<?>[]::new));
            constructor.setAccessible(true);
            return new Shape(parts, constructor);
        } catch (NoSuchMethodException e) {
            throw new IllegalArgumentException(type + " must be a record or have a constructor without parameters", e);
        }
    }

    private static Part part(Field field) {
        field.setAccessible(true);
        if (isOneColumn(field.getType())) {
            return new Part(field, SnakeCaseStrategy.INSTANCE.translate(field.getName()), null);
        }
        Shape nested = inspect(field.getType());
        return new Part(field, nested.parts().get(0).column(), nested);
    }
}
