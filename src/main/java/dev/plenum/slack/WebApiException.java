package dev.plenum.slack;

import com.slack.api.methods.SlackApiException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import javax.net.ssl.SSLHandshakeException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** A Web API call that did not succeed, sorted by what to do next. The message is Slack's error code if it gave one. */
public final class WebApiException extends Exception {
    private static final long serialVersionUID = 1L;

    private static final Duration PAUSE = Duration.ofSeconds(2);
    private static final String TOKEN = "invalid_auth|not_authed|token_(revoked|expired)|account_inactive";
    private static final String OPERATOR = TOKEN
            + "|missing_scope|no_permission|team_access_not_granted|message_limit_exceeded|accesslimited|ekm_access_denied";
    private static final String PAYLOAD =
            "invalid_(blocks|metadata|arguments).*|msg_(blocks_)?too_long|metadata_.*|no_text";

    public enum Kind {
        /** Slack asked us to slow down. */
        LIMITED,
        /** It had no effect, and may work later. */
        PASSING,
        /** It may have had its effect. */
        UNSURE,
        /** A plainer request may work. */
        PAYLOAD,
        LASTING
    }

    private final Kind kind;
    private final Duration pause;

    private WebApiException(Kind kind, String reason, Duration pause) {
        super(reason, null, false, false);
        this.kind = kind;
        this.pause = pause;
    }

    /** Slack answered {@code ok: false}. */
    public static WebApiException refused(@Nullable String error) {
        if (error == null) {
            return new WebApiException(Kind.UNSURE, "an answer that is not Slack's", PAUSE);
        }
        return new WebApiException(kindOf(error), error, PAUSE);
    }

    /** Slack answered, but not yet with what was asked for. */
    public static WebApiException notYet(String reason) {
        return new WebApiException(Kind.PASSING, reason, PAUSE);
    }

    static WebApiException of(SlackApiException e) {
        int status = e.getResponse().code();
        String retryAfter = e.getResponse().header("Retry-After");
        Duration pause = retryAfter != null && retryAfter.matches("\\d{1,6}")
                ? Duration.ofSeconds(Math.max(1, Long.parseLong(retryAfter)))
                : PAUSE;
        if (status == 429) {
            return new WebApiException(Kind.LIMITED, "ratelimited", pause);
        }
        if (status < 500 && e.getError() != null && e.getError().getError() != null) {
            return refused(e.getError().getError());
        }
        // Any other status is the word of something in between, such as a proxy, and loses no post.
        return new WebApiException(status >= 500 ? Kind.UNSURE : Kind.PASSING, "HTTP " + status, pause);
    }

    static WebApiException unanswered(Exception e) {
        boolean neverSent = e instanceof ConnectException
                || e instanceof UnknownHostException
                || e instanceof NoRouteToHostException
                || e instanceof SSLHandshakeException;
        return new WebApiException(neverSent ? Kind.PASSING : Kind.UNSURE, inWords(e), PAUSE);
    }

    /** Why the network failed, for a person. */
    public static String inWords(Throwable failure) {
        String detail = ExceptionUtils.getRootCause(failure).getMessage();
        return unreachable(failure).orElse("the connection failed: " + Objects.requireNonNullElse(detail, "no answer"));
    }

    /** The commonest causes, in words that quote nothing of the failure. */
    public static Optional<String> unreachable(Throwable failure) {
        if (ExceptionUtils.indexOfType(failure, UnknownHostException.class) >= 0) {
            return Optional.of("its address was not found");
        }
        return ExceptionUtils.indexOfType(failure, ConnectException.class) >= 0
                ? Optional.of("nothing accepted the connection")
                : Optional.empty();
    }

    private static Kind kindOf(String error) {
        return switch (error) {
            case "ratelimited", "rate_limited" -> Kind.LIMITED;
            case "service_unavailable", "request_timeout", "team_added_to_org", "org_login_required" -> Kind.PASSING;
            case "internal_error", "fatal_error" -> Kind.UNSURE;
            default -> error.matches(PAYLOAD) ? Kind.PAYLOAD : Kind.LASTING;
        };
    }

    public Kind kind() {
        return kind;
    }

    /** The fault is in the token or the installation, so the same call will work once that is mended. */
    public boolean needsAnOperator() {
        return reason().matches(OPERATOR);
    }

    boolean refusesTheToken() {
        return reason().matches(TOKEN);
    }

    public boolean isLasting() {
        return kind == Kind.LASTING || kind == Kind.PAYLOAD;
    }

    /** How long to wait before the next attempt. */
    public Duration pause() {
        return pause;
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
