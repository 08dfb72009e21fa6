package dev.plenum.testing.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.plenum.core.Json;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * JSON that is read by paths such as {@code items[-1].turns.kind}. A key after a list is taken from each of its items,
 * and the empty path is the whole. A path that leads nowhere fails, so that a misspelt one cannot pass for a null.
 */
public final class JsonPath {
    private static final Pattern PATH = Pattern.compile("([\\w-]+(\\.[\\w-]+|\\[-?\\d+])*)?");
    private static final Pattern STEP = Pattern.compile("\\[(-?\\d+)]|[\\w-]+");

    private final @Nullable Object root;

    private JsonPath(@Nullable Object root) {
        this.root = root;
    }

    /** An empty text is null. */
    public static JsonPath from(String json) {
        try {
            return new JsonPath(json.isEmpty() ? null : Json.MAPPER.readValue(json, Object.class));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The test knows what it expects.
    public <T> @Nullable T get(String path) {
        if (!PATH.matcher(path).matches()) {
            throw new IllegalArgumentException(path + " is not a path of keys and indexes");
        }
        Object node = root;
        for (Matcher step = STEP.matcher(path); step.find(); ) {
            node = step.group(1) == null
                    ? field(node, step.group(), path)
                    : item(node, Integer.parseInt(step.group(1)), path);
        }
        return (T) node;
    }

    /** The text of any value, a list's too. */
    public @Nullable String getString(String path) {
        return Objects.toString(get(path), null);
    }

    public int getInt(String path) {
        return (Integer) present(path);
    }

    public long getLong(String path) {
        return ((Number) present(path)).longValue();
    }

    public boolean getBoolean(String path) {
        return (Boolean) present(path);
    }

    @SuppressWarnings("unchecked") // The test knows what it expects.
    public <T> List<T> getList(String path) {
        return (List<T>) present(path);
    }

    @SuppressWarnings("unchecked") // The test knows what it expects.
    public <K, V> Map<K, V> getMap(String path) {
        return (Map<K, V>) present(path);
    }

    public JsonPath at(String path) {
        return new JsonPath(present(path));
    }

    /** The first item of the list whose key has that value. */
    public JsonPath find(String list, String key, String value) {
        List<String> values = getList(list + "." + key);
        assertThat(values).contains(value);
        return at(list + "[" + values.indexOf(value) + "]");
    }

    /** As JSON. */
    @Override
    public String toString() {
        return Json.write(root);
    }

    private Object present(String path) {
        return Objects.requireNonNull(get(path), () -> path + " is null in " + this);
    }

    private @Nullable Object field(@Nullable Object node, String key, String path) {
        if (node instanceof List<?> list) {
            return list.stream().map(item -> field(item, key, path)).toList();
        }
        if (node instanceof Map<?, ?> map && map.containsKey(key)) {
            return map.get(key);
        }
        throw new AssertionError(path + " finds no " + key + " in " + this);
    }

    private @Nullable Object item(@Nullable Object node, int index, String path) {
        if (node instanceof List<?> list && index >= -list.size() && index < list.size()) {
            return list.get(Math.floorMod(index, list.size()));
        }
        throw new AssertionError(path + " finds no item " + index + " in " + this);
    }
}
