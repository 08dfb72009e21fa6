package dev.plenum.cli.startup;

import dev.plenum.cli.Commands;
import dev.plenum.core.Refusal;
import io.quarkus.runtime.QuarkusBindException;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.flywaydb.core.api.FlywayException;

/** Finds, under Quarkus's wrappers, the cause of a failed start that an operator can mend. */
final class StartFailures {
    // The configuration library names the property only in the text of its messages.
    private static final Pattern PROPERTY_FAULT = Pattern.compile("SRCFG\\d+: (?:The config property )?(\\S+)(.*)");
    private static final Pattern VALUE = Pattern.compile("with the config value (\".*?\") threw");
    private static final Pattern UNKNOWN_MIGRATION =
            Pattern.compile("applied migration not resolved locally: (\\d+(?:\\.\\d+)*)");

    private StartFailures() {}

    static Optional<Refusal> explain(RuntimeException failure, Address address) {
        return first(failure, Refusal.class)
                .or(() -> wrongProperty(failure))
                .or(() -> first(failure, QuarkusBindException.class).map(e -> address.taken()))
                .or(() -> first(failure, SQLException.class)
                        .map(e -> database(e, "its user must be able to create tables there")))
                .or(() -> newerDatabase(failure))
                .or(() -> first(failure, FlywayException.class)
                        .map(e -> database(e, "it must be empty, or Plenum's own from this version or an older one")));
    }

    private static Optional<Refusal> wrongProperty(Throwable failure) {
        return ExceptionUtils.stream(failure)
                .map(cause -> PROPERTY_FAULT.matcher(String.valueOf(cause.getMessage())))
                .filter(Matcher::find)
                .findFirst()
                .map(fault -> {
                    Matcher value = VALUE.matcher(fault.group(2));
                    String property = fault.group(1);
                    String variable = property.replaceAll("\\W", "_").toUpperCase(Locale.ROOT);
                    String cause = value.find()
                            ? variable + " (" + property + ") cannot be " + value.group(1)
                            : "The configuration is wrong: " + property + fault.group(2);
                    return Refusal.invalid(cause + ". Write it as in application.properties, or unset it.");
                });
    }

    private static Optional<Refusal> newerDatabase(Throwable failure) {
        return first(failure, FlywayException.class)
                .map(cause -> UNKNOWN_MIGRATION.matcher(String.valueOf(cause.getMessage())))
                .filter(Matcher::find)
                .map(unknown -> Refusal.invalid("This database is from a newer Plenum: it has migration "
                        + unknown.group(1) + ", which Plenum " + Commands.Version.number() + " does not know."
                        + " Run the newer version, or restore a backup from before the upgrade"
                        + " into an empty database."));
    }

    private static Refusal database(Exception cause, String need) {
        String reason = String.valueOf(cause.getMessage()).strip().split("\\R|\\. ", 2)[0];
        return Refusal.invalid("Cannot set up the database (" + reason + "). Check PLENUM_DATABASE_URL: " + need + ".");
    }

    private static <T extends Throwable> Optional<T> first(Throwable failure, Class<T> kind) {
        return Optional.ofNullable(ExceptionUtils.throwableOfType(failure, kind));
    }
}
