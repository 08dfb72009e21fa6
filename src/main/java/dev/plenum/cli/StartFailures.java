package dev.plenum.cli;

import dev.plenum.conversation.Refusal;
import io.quarkus.runtime.QuarkusBindException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.flywaydb.core.api.FlywayException;

/** Finds, under Quarkus's wrappers, the cause of a failed start that an operator can mend. */
final class StartFailures {
    private StartFailures() {}

    /** A refusal; or the failure itself if it is a fault of ours, for which a stack trace is the best report. */
    static RuntimeException explain(RuntimeException failure, Address address) {
        List<Throwable> causes = ExceptionUtils.getThrowableList(failure);
        return first(causes, Refusal.class)
                .map(RuntimeException.class::cast)
                .or(() -> first(causes, QuarkusBindException.class).map(e -> address.taken()))
                .or(() -> first(causes, SQLException.class)
                        .map(e -> database(e, "its user must be able to create tables there")))
                .or(() -> first(causes, FlywayException.class)
                        .map(e -> database(e, "it must be empty, or Plenum's own from this version or an older one")))
                .orElse(failure);
    }

    private static Refusal database(Exception cause, String need) {
        String reason = String.valueOf(cause.getMessage()).strip().split("\\R|\\. ", 2)[0];
        return Refusal.invalid("Cannot set up the database (" + reason + "). Check PLENUM_DATABASE_URL: " + need + ".");
    }

    private static <T extends Throwable> Optional<T> first(List<Throwable> causes, Class<T> kind) {
        return causes.stream().filter(kind::isInstance).map(kind::cast).findFirst();
    }
}
