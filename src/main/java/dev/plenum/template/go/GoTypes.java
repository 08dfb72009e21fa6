package dev.plenum.template.go;

import dev.plenum.template.TemplateKey;
import dev.plenum.template.fields.OwnFields;
import dev.plenum.template.fields.Shape;
import dev.plenum.template.go.Type.Basic;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The fields of all templates, as the Go translator needs to know them. */
final class GoTypes {
    static final Type.Struct FIELDS = fields();

    private GoTypes() {}

    private static Type.Struct fields() {
        Map<String, Type> fields =
                new HashMap<>(struct(Shape.CONVERSATION.fields(), GoTypes::of).fields());
        for (TemplateKey key : TemplateKey.values()) {
            fields.putAll(struct(OwnFields.sampleOf(key), GoTypes::like).fields());
        }
        return new Type.Struct(Map.copyOf(fields));
    }

    private static Type of(Shape shape) {
        return switch (shape) {
            case CONVERSATION, REQUEST, MEMBER -> struct(shape.fields(), GoTypes::of);
            case MEMBERS -> new Type.ListOf(of(Shape.MEMBER));
            case ENTRIES -> Basic.MAP;
            case TEXT -> Basic.TEXT;
            case NUMBER -> Basic.INTEGER;
            case BOOLEAN -> Basic.BOOLEAN;
            case TIME -> Basic.TIME;
            case UNKNOWN -> Basic.ANY;
        };
    }

    private static Type like(Object sample) {
        if (sample instanceof Map<?, ?> parts) {
            return struct(parts, GoTypes::like);
        }
        if (sample instanceof List<?> items) {
            return new Type.ListOf(like(items.get(0)));
        }
        return sample instanceof Boolean ? Basic.BOOLEAN : sample instanceof Number ? Basic.INTEGER : Basic.TEXT;
    }

    private static <T> Type.Struct struct(Map<?, T> parts, Function<T, Type> typeOf) {
        return new Type.Struct(parts.entrySet().stream()
                .collect(Collectors.toUnmodifiableMap(
                        part -> part.getKey().toString(), part -> typeOf.apply(part.getValue()))));
    }
}
