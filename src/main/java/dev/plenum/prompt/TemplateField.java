package dev.plenum.prompt;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A value that templates can read.
 *
 * @param fields its own; for a list of members, those of each one
 */
public record TemplateField(String name, String type, List<TemplateField> fields) {

    public static List<TemplateField> all() {
        return of(Shape.CONVERSATION);
    }

    private static List<TemplateField> of(Shape shape) {
        return (shape == Shape.MEMBERS ? Shape.MEMBER : shape)
                .fields().entrySet().stream()
                        .sorted(Map.Entry.comparingByKey())
                        .map(field -> new TemplateField(
                                field.getKey(), field.getValue().name().toLowerCase(Locale.ROOT), of(field.getValue())))
                        .toList();
    }
}
