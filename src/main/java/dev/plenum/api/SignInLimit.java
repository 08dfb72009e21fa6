package dev.plenum.api;

import dev.plenum.core.Refusal;
import dev.plenum.identity.signin.SignInAttempts;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;

/** Counts every failed proof of who one is against one limit, whichever route it came by. */
@Singleton
public class SignInLimit {
    private final SignInAttempts attempts;

    SignInLimit(SignInAttempts attempts) {
        this.attempts = attempts;
    }

    /** Answers 401 to a proof that the attempt refuses as invalid. */
    public Response counted(HttpServerRequest request, Supplier<Response> attempt) {
        String address = request.remoteAddress().host();
        Optional<Duration> wait = attempts.begin(address);
        if (wait.isPresent()) {
            return tooMany(wait.get().toSeconds() + 1);
        }
        try {
            Response response = attempt.get();
            if (response.getStatusInfo().getFamily() == Response.Status.Family.SUCCESSFUL) {
                attempts.succeeded(address);
            }
            return response;
        } catch (Refusal refusal) {
            if (refusal.kind() != Refusal.Kind.INVALID) {
                throw refusal;
            }
            return Problem.of(401, refusal.getMessage()).toResponse();
        }
    }

    private Response tooMany(long seconds) {
        String detail = "Sign-in is limited to %d failed attempts from one address (plenum.sign-in.attempts)."
                .formatted(attempts.limit());
        return Problem.of(429, detail + " Try again in " + seconds + " seconds.")
                .toResponse("Retry-After", seconds);
    }
}
