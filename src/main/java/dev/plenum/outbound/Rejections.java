package dev.plenum.outbound;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plenum.conversation.Failure;
import dev.plenum.conversation.Failure.Cause;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a server's error means. Only errors are read this way, never the text of a reply. */
final class Rejections {
    // Providers share no code for these, so their wording is all there is to go by.
    private static final Pattern OVERFLOW = Pattern.compile(
            "context[ _-](length|window|size|limit)|maximum context|(prompt|input) (is )?too (long|large)"
                    + "|too many (input )?tokens|input token count|maximum prompt length|max(imum)?[ _]model[ _]len"
                    + "|reduce the length|request[ _]too[ _]large|string_above_max_length",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern WRONG_KEY = Pattern.compile(
            "api[ _]key[ _](not valid|invalid|expired)|(invalid|incorrect)[ _]api[ _]key", Pattern.CASE_INSENSITIVE);
    private static final Pattern WRONG_MODEL = Pattern.compile(
            "model.{0,200}(not[ _]found|does not exist)|(invalid|unknown)[ _]model|not_found.{0,40}model",
            Pattern.CASE_INSENSITIVE);

    private Rejections() {}

    static Failure read(HttpReply response, JsonNode json, Instant now) {
        int status = response.statusCode();
        String body = json.isMissingNode() ? new String(response.body(), StandardCharsets.UTF_8) : json.toString();
        String said = Stream.of("/error/message", "/error", "/message", "/detail")
                .map(json::at)
                .filter(JsonNode::isTextual)
                .map(JsonNode::asText)
                .findFirst()
                .orElse(body);
        Cause cause = status / 100 == 2
                ? cause(statusWithin(json.path("error")), json.path("error").toString())
                : cause(status, body);
        if (status / 100 == 3) {
            said = "Redirects are not followed, since they would carry the key. Use the final URL.";
        } else if (status / 100 == 4 && cause == Cause.MISCONFIGURED) {
            said = "Check the URL's path. " + said;
        }
        return new Failure(
                cause,
                (JsonPoster.serverOf(response.uri()) + " answered HTTP " + status + ". " + said).strip(),
                response.headers()
                        .firstValue("Retry-After")
                        .flatMap(value -> delay(value.strip(), now))
                        .orElse(null));
    }

    // A gateway that has already sent 200 can report a failure only in the body.
    private static int statusWithin(JsonNode error) {
        return switch (error.path("code").asText()) {
            case "server_error" -> 500;
            case "rate_limit_exceeded" -> 429;
            default -> error.path("code").asInt(400);
        };
    }

    private static Cause cause(int status, String body) {
        return switch (status) {
            case 401, 403 -> Cause.BAD_KEY;
            case 402 -> Cause.PAYMENT_REQUIRED;
            case 404 -> body.toLowerCase(Locale.ROOT).contains("model") ? Cause.UNKNOWN_MODEL : Cause.MISCONFIGURED;
            case 301, 302, 303, 307, 308, 405 -> Cause.MISCONFIGURED;
            case 408 -> Cause.TIMEOUT;
            case 413 -> Cause.TOO_LONG;
            case 429 -> Cause.RATE_LIMITED;
            default -> byWording(status, body);
        };
    }

    private static Cause byWording(int status, String body) {
        if (OVERFLOW.matcher(body).find()) {
            return Cause.TOO_LONG;
        }
        if (status / 100 == 5) {
            return Cause.SERVER_ERROR;
        }
        if (WRONG_KEY.matcher(body).find()) {
            return Cause.BAD_KEY;
        }
        return WRONG_MODEL.matcher(body).find() ? Cause.UNKNOWN_MODEL : Cause.REFUSED;
    }

    private static Optional<Duration> delay(String retryAfter, Instant now) {
        if (retryAfter.matches("\\d{1,12}(\\.\\d+)?")) {
            return Optional.of(Duration.ofMillis(Math.round(Double.parseDouble(retryAfter) * 1000)));
        }
        try {
            Instant at = DateTimeFormatter.RFC_1123_DATE_TIME.parse(retryAfter, Instant::from);
            return Optional.of(at.isAfter(now) ? Duration.between(now, at) : Duration.ZERO);
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
