package dev.plenum.core;

import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;

/** JSON for all but the REST API, whose mapper is Quarkus's, so that no change to the API can alter what is stored. */
public final class Json {
    /** Shared, so never configure it. Derive a reader or a writer instead. */
    public static final ObjectMapper MAPPER = new ObjectMapper().registerModule(new JavaTimeModule());

    /** Rounds no number, and allows nothing after the value. */
    public static final ObjectReader EXACT = MAPPER.reader()
            .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS, DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .without(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES);

    // Jackson has no such setting for a writer.
    private static final ObjectMapper WITHOUT_NULLS = MAPPER.copy().setDefaultPropertyInclusion(Include.NON_NULL);

    private Json() {}

    public static String write(Object value) {
        return write(MAPPER, value);
    }

    /** The form of the engine's rows. */
    public static String writeWithoutNulls(Object value) {
        return write(WITHOUT_NULLS, value);
    }

    public static JsonNode tree(Object value) {
        return read(write(value), JsonNode.class);
    }

    public static <T> T read(String json, Class<T> type) {
        try {
            return EXACT.forType(type).readValue(json);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A missing node if the bytes are not JSON. */
    public static JsonNode orMissing(ObjectReader reader, byte[] json) {
        try {
            return reader.readTree(json);
        } catch (IOException e) {
            return MissingNode.getInstance();
        }
    }

    /** Empty unless the text is a JSON object. */
    public static Optional<Map<String, Object>> object(String text) {
        return object(EXACT, text);
    }

    public static Optional<Map<String, Object>> object(ObjectReader reader, String text) {
        try {
            return Optional.ofNullable(
                    reader.forType(new TypeReference<Map<String, Object>>() {}).readValue(text));
        } catch (JsonProcessingException | NumberFormatException e) {
            return Optional.empty();
        }
    }

    private static String write(ObjectMapper mapper, Object value) {
        try {
            return mapper.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
