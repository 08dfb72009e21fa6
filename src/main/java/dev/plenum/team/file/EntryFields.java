package dev.plenum.team.file;

import dev.plenum.team.Secret;
import dev.plenum.team.edit.Edit;
import dev.plenum.team.file.yaml.YamlValue;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;

/** The keys of one entry of a team file, as edits: one that is absent keeps its value, and an empty one clears it. */
public final class EntryFields {
    private final Map<String, YamlValue> entries;
    private final FileEnvironment fileEnvironment;

    public EntryFields(YamlValue entry, FileEnvironment fileEnvironment, String keys) {
        this.entries = entry.entries(List.of(keys.split(" ")));
        this.fileEnvironment = fileEnvironment;
    }

    public Optional<YamlValue> value(String key) {
        return Optional.ofNullable(entries.get(key)).filter(value -> !value.isNull());
    }

    public <T> Edit<T> read(String key, Function<YamlValue, Optional<T>> reader) {
        return edit(key).convert(reader);
    }

    private Edit<YamlValue> edit(String key) {
        return new Edit<>(entries.containsKey(key), value(key));
    }

    public Edit<String> text(String key) {
        return clearedIfEmpty(read(key, YamlValue::text));
    }

    /** With each {@code ${NAME}} replaced. */
    public Edit<String> expanded(String key) {
        return clearedIfEmpty(read(key, this::expand));
    }

    public Edit<Secret> secret(String key) {
        return expanded(key).map(Secret::new);
    }

    public Edit<Map<String, Secret>> secrets(String key) {
        return map(key, value -> expand(value).map(Secret::new));
    }

    Edit<BigDecimal> number(String key) {
        return read(key, value -> value.text().flatMap(text -> number(text, value)));
    }

    private static Optional<BigDecimal> number(String text, YamlValue at) {
        if (!text.matches("[+-]?(\\d[\\d_]{0,20}(\\.\\d{0,20})?|\\.\\d{1,20})([eE][+-]?\\d{1,2})?")) {
            at.reject("Expected a number, with a point for decimals and no other marks: 0.2, 32000.");
            return Optional.empty();
        }
        return Optional.of(new BigDecimal(text.replace("_", "")));
    }

    public Edit<List<String>> list(String key) {
        return each(key, YamlValue::text);
    }

    /** Without the items that the reader rejects. */
    public <T> Edit<List<T>> each(String key, Function<YamlValue, Optional<T>> reader) {
        return edit(key)
                .map(list -> list.items().stream()
                        .flatMap(item -> reader.apply(item).stream())
                        .toList());
    }

    public <T> Edit<Map<String, T>> map(String key, Function<YamlValue, Optional<T>> reader) {
        return read(key, value -> {
            Map<String, T> map = new TreeMap<>();
            value.entries().forEach((name, entry) -> {
                if (!entry.isNull()) {
                    reader.apply(entry).ifPresent(read -> map.put(name, read));
                }
            });
            return Optional.of(map);
        });
    }

    /** Whether it says {@code approval: required}. A word that is not known is refused, and never read as no. */
    public boolean approval() {
        Optional<String> word = text("approval").value();
        if (word.filter(text -> !text.matches("(?i)required|none")).isPresent()) {
            value("approval").ifPresent(value -> value.reject("Expected required or none."));
        }
        return word.filter("required"::equalsIgnoreCase).isPresent();
    }

    public Optional<String> expand(YamlValue value) {
        return value.text().flatMap(text -> {
            Matcher variable = FileEnvironment.VARIABLE.matcher(text);
            StringBuilder expanded = new StringBuilder();
            while (variable.find()) {
                if (!variable.group().matches("\\$\\{ *[A-Za-z_]\\w* *}")) {
                    value.reject("Write a variable as ${NAME}, with only letters, digits and _ in its name.");
                    return Optional.empty();
                }
                if (fileEnvironment.standIn().isPresent()) {
                    return fileEnvironment.standIn();
                }
                Optional<String> found =
                        fileEnvironment.variable(variable.group(1).strip(), value);
                if (found.isEmpty()) {
                    return found;
                }
                variable.appendReplacement(expanded, Matcher.quoteReplacement(found.get()));
            }
            return Optional.of(variable.appendTail(expanded).toString());
        });
    }

    private static Edit<String> clearedIfEmpty(Edit<String> edit) {
        return new Edit<>(edit.given(), edit.value().filter(text -> !text.isEmpty()));
    }
}
