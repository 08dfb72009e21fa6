package dev.plenum.template.fields;

import dev.plenum.core.Nearest;
import dev.plenum.core.Refusal;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lays the JSON values given with a preview over the sample's. */
public final class GivenFields {
    private GivenFields() {}

    public static Map<String, Object> over(Map<String, Object> sample, Map<String, Object> given) {
        return merge(Shape.CONVERSATION, sample, given, "fields");
    }

    private static Map<String, Object> merge(Shape shape, Map<?, ?> base, Object given, String path) {
        Map<String, Object> merged = new LinkedHashMap<>();
        base.forEach((name, value) -> merged.put(name.toString(), value));
        object(given, path).forEach((key, value) -> {
            String name = key.toString();
            Shape field = shape.fields().get(name);
            if (field == null && base.get(name) != null && value != null) {
                merged.put(name, own(base.get(name), value, path + "." + name));
                return;
            }
            if (field == null) {
                throw Refusal.invalid("In " + path + ": "
                        + Nearest.unknownField(name, shape.fields().keySet()));
            }
            if (value != null || field == Shape.TEXT) {
                merged.put(
                        name, convert(field, base.get(name), Objects.requireNonNullElse(value, ""), path + "." + name));
            }
        });
        return merged;
    }

    private static Object convert(Shape shape, @Nullable Object sample, Object given, String path) {
        return switch (shape) {
            case REQUEST -> merge(shape, object(sample, path), given, path);
            case MEMBER -> merge(shape, Fields.person(""), given, path);
            case MEMBERS -> members(given, path);
            case ENTRIES -> entries(given, path);
            case NUMBER -> number(given, path);
            case BOOLEAN -> expect(Boolean.class, given, path, "true or false");
            case TIME -> time(given, path);
            default -> expect(String.class, given, path, "text");
        };
    }

    /** For a field that only this template has. */
    private static Object own(Object sample, Object given, String path) {
        return sample instanceof Map<?, ?> parts ? merge(Shape.UNKNOWN, parts, given, path) : given;
    }

    private static List<Object> members(Object given, String path) {
        List<?> members = expect(List.class, given, path, "a list of members");
        return members.stream()
                .map(member -> convert(Shape.MEMBER, null, member, path + "[]"))
                .toList();
    }

    private static SortedEntries entries(Object given, String path) {
        Map<String, String> entries = new HashMap<>();
        object(given, path).forEach((key, value) -> entries.put(key.toString(), Objects.toString(value, "")));
        return new SortedEntries(entries);
    }

    private static Object number(Object given, String path) {
        if (given instanceof Integer || given instanceof Long) {
            return given;
        }
        throw mustBe(path, "a whole number");
    }

    private static Object time(Object given, String path) {
        try {
            return Fields.time(OffsetDateTime.parse(given.toString()).toInstant());
        } catch (DateTimeParseException | IllegalArgumentException e) {
            throw mustBe(path, "a date and time such as 2026-03-02T09:30:00Z");
        }
    }

    private static Map<?, ?> object(@Nullable Object given, String path) {
        return expect(Map.class, given, path, "an object");
    }

    private static <T> T expect(Class<T> type, @Nullable Object given, String path, String what) {
        if (given != null && type.isInstance(given)) {
            return type.cast(given);
        }
        throw mustBe(path, what);
    }

    private static Refusal mustBe(String path, String what) {
        return Refusal.invalid(path + " must be " + what + ".");
    }
}
