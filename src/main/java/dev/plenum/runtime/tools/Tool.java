package dev.plenum.runtime.tools;

import dev.plenum.core.Json;
import dev.plenum.core.Wording;
import dev.plenum.platform.http.CallFailed;
import dev.plenum.platform.http.Deadline;
import dev.plenum.prompt.Picture;
import dev.plenum.runtime.Answer;
import dev.plenum.runtime.tools.oauth.Challenge;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Something that a model can call.
 *
 * @param parameters a JSON schema
 */
public record Tool(
        String name, String description, Map<String, Object> parameters, Care care, Action action, Rights rights) {
    private static final Pattern NOT_FOR_A_NAME = Pattern.compile("[^\\w-]");
    private static final int LONGEST_NAME = 64;

    public enum Care {
        /** It changes nothing outside Plenum, so after a crash it simply runs again. */
        REPEATABLE,
        /** A sub-agent: it goes on from its own steps, and its result is never cut. */
        DELEGATED,
        ONCE,
        /** Its server marks it so. It too runs once. */
        READ_ONLY,
        /** Its server marks it so. It runs once, and the agent's entry for it says whether it is approved first. */
        DESTRUCTIVE,
        APPROVED_FIRST;

        boolean isRepeatable() {
            return this == REPEATABLE || this == DELEGATED;
        }
    }

    /** It may throw {@link CallFailed}, and must give up when its thread is interrupted. */
    public interface Action {
        Result run(ToolInvocation invocation, Map<String, Object> arguments, Deadline deadline);
    }

    /**
     * @param waiting set if there is no result yet
     * @param challenge set if the call was not made for want of a token, or of a better one
     */
    public record Result(
            String text,
            boolean failed,
            Answer.@Nullable Waiting waiting,
            List<Picture> images,
            @Nullable Challenge challenge) {
        public static Result of(String text) {
            return of(text, false, List.of());
        }

        public static Result of(String text, boolean failed, List<Picture> images) {
            return new Result(text, failed, null, images, null);
        }

        public static Result failure(String text) {
            return of(text, true, List.of());
        }

        public static Result challenged(String text, Challenge challenge) {
            return new Result(text, true, null, List.of(), challenge);
        }

        public static Result waitingFor(Answer.Waiting waiting) {
            return new Result("", false, waiting, List.of(), null);
        }

        public Result withText(String other) {
            return new Result(other, failed, waiting, images, challenge);
        }
    }

    public Tool {
        name = usable(name);
        parameters = Schemas.portable(parameters);
    }

    public Tool(String name, String description, Map<String, Object> parameters, Care care, Action action) {
        this(name, description, parameters, care, action, Rights.EVERYONE);
    }

    /** Providers take only these characters in a name. One that is cut ends in a hash, which keeps it apart from others. */
    public static String usable(String name) {
        String plain = NOT_FOR_A_NAME.matcher(name).replaceAll("_");
        return plain.length() <= LONGEST_NAME
                ? plain
                : StringUtils.left(plain, LONGEST_NAME - 9) + "_%08x".formatted(name.hashCode());
    }

    /** One of Plenum's own, described in {@code wording/tools.properties}. Its parameters are all required texts. */
    public static Tool builtIn(String name, Action action, String... parameters) {
        return new Tool(name, Wording.of(name), schema(name, parameters), Care.REPEATABLE, action);
    }

    static Map<String, Object> schema(String wordingKey, String... parameters) {
        Map<String, Object> properties = new LinkedHashMap<>();
        for (String parameter : parameters) {
            properties.put(
                    parameter,
                    new TreeMap<>(Map.of("type", "string", "description", Wording.of(wordingKey + "." + parameter))));
        }
        return Map.of("type", "object", "properties", properties, "required", List.of(parameters));
    }

    public static String text(Map<String, Object> arguments, String name) {
        return Objects.toString(arguments.get(name), "").strip();
    }

    Tool withAction(Action other) {
        return new Tool(name, description, parameters, care, other, rights);
    }

    /** One that acts for a person is not, since nobody has asked for a rehearsal's calls. */
    boolean isFitToRehearse() {
        return (care.isRepeatable() || care == Care.READ_ONLY) && !rights.needPerson();
    }

    /** All that a model reads of it. */
    public String text() {
        return name + ": " + description + " " + Json.write(parameters);
    }

    public Optional<String> firstParameter() {
        Collection<?> names = parameters.get("required") instanceof List<?> required && !required.isEmpty()
                ? required
                : parameters.get("properties") instanceof Map<?, ?> all ? all.keySet() : List.of();
        return names.stream().map(String::valueOf).findFirst();
    }
}
