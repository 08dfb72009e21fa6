package dev.plenum.api;

import dev.plenum.app.webhooks.WebhookAccess;
import dev.plenum.team.settings.Limits;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClosedException;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.BodyHandler;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;

/** Reads each body before a thread is spent on it, and refuses it as soon as it is known to pass its limit. */
@ApplicationScoped
class Bodies {

    private static final Duration TIME_TO_READ_REFUSAL = Duration.ofSeconds(5);
    private static final Pattern UPLOAD = Pattern.compile(Api.ROOT + "/(files|agents/[^/]+/documents)/?");
    /** The bytes of all uploads under way. Each is on the heap two or three times over. */
    private static final long MOST_UPLOADING = 128L << 20;

    private record Limit(String what, long bytes, String property) {}

    private final AtomicLong uploading = new AtomicLong();
    private final Limits limits;

    Bodies(Limits limits) {
        this.limits = limits;
    }

    void mount(@Observes Router router) {
        for (String path : List.of("/api/*", Api.MCP)) {
            router.route(path)
                    .order(Api.AFTER_SIGN_IN)
                    .handler(this::read)
                    .handler(Bodies::markRead)
                    .failureHandler(this::refuse);
        }
    }

    private void read(RoutingContext context) {
        long limit = limitOf(context).bytes();
        boolean isRaw = isUpload(context) || isWebhook(context);
        if (isRaw && isForm(context)) {
            context.fail(415);
        } else if (isUpload(context) && !reserveHeap(context, limit)) {
            context.fail(429);
        } else {
            if (isRaw) {
                // What it is gets told from its bytes. curl calls it a form, which Vert.x would try to decode.
                context.request().headers().set(HttpHeaders.CONTENT_TYPE, MediaType.APPLICATION_OCTET_STREAM);
            }
            BodyHandler.create(false).setBodyLimit(limit).handle(context);
        }
    }

    private Limit limitOf(RoutingContext context) {
        if (isUpload(context)) {
            return context.normalizedPath().startsWith(Api.ROOT + "/files")
                    ? new Limit("A file", limits.file(), "plenum.limits.file")
                    : new Limit("A document", limits.knowledge(), "plenum.limits.knowledge");
        }
        return context.normalizedPath().equals(Api.ROOT + "/team")
                ? new Limit("A team file", limits.teamFile(), "plenum.limits.team-file")
                : new Limit("A request body", limits.requestBody(), "plenum.limits.request-body");
    }

    private static boolean isForm(RoutingContext context) {
        return Objects.toString(context.request().getHeader(HttpHeaders.CONTENT_TYPE), "")
                .matches("(?i)multipart/.*");
    }

    private static boolean isWebhook(RoutingContext context) {
        return context.normalizedPath().startsWith(WebhookAccess.PATH);
    }

    /** Until the request ends. One that is alone always fits, and one over the limit is left to be refused for that. */
    private boolean reserveHeap(RoutingContext context, long limit) {
        long bytes = NumberUtils.toLong(context.request().getHeader(HttpHeaders.CONTENT_LENGTH), limit);
        if (bytes > limit) {
            return true;
        }
        long others = uploading.getAndAdd(bytes);
        if (others > 0 && others + bytes > MOST_UPLOADING) {
            uploading.addAndGet(-bytes);
            return false;
        }
        context.addEndHandler(ended -> uploading.addAndGet(-bytes));
        return true;
    }

    // Vert.x leaves an empty body null, and Quarkus would then wait for ever for a body that has already ended.
    @SuppressWarnings("deprecation")
    private static void markRead(RoutingContext context) {
        if (context.body().buffer() == null) {
            context.setBody(Buffer.buffer());
        }
        context.next();
    }

    private void refuse(RoutingContext context) {
        if (hungUp(context)) {
            return;
        }
        if (context.response().headWritten()) {
            context.next();
            return;
        }
        discardRest(context);
        problem(context).sendTo(context.response());
    }

    // A client that leaves in the middle of its body, or of our answer, is no failure of ours.
    private static boolean hungUp(RoutingContext context) {
        Throwable failure = context.failure();
        return failure instanceof HttpClosedException
                || (failure instanceof IOException && !context.request().isEnded());
    }

    private Problem problem(RoutingContext context) {
        if (isWebhook(context) && context.statusCode() == 415) {
            return Problem.of(415, "Send the text or JSON itself as the body, not a form.");
        }
        if (isUpload(context) && context.statusCode() == 415) {
            return Problem.of(415, "Send the file itself as the body, not a form: curl --data-binary @FILE.");
        }
        if (isUpload(context) && context.statusCode() == 429) {
            return Problem.of(
                    429,
                    "Too many large files are being uploaded at once. Send this one again when others have finished.");
        }
        if (context.statusCode() == 413) {
            return tooLarge(limitOf(context));
        }
        boolean ours = context.failure() != null && context.statusCode() / 100 != 4;
        return ours ? Problems.of(context.failure()) : Problems.ofStatus(context.statusCode());
    }

    // Closing at once would reset the connection, and a client that is still sending would never see the refusal.
    private static void discardRest(RoutingContext context) {
        HttpServerRequest request = context.request();
        if (request.isEnded()) {
            return;
        }
        context.response().putHeader(HttpHeaders.CONNECTION, HttpHeaders.CLOSE);
        request.handler(ignored -> {}).resume();
        context.vertx().setTimer(TIME_TO_READ_REFUSAL.toMillis(), timer -> {
            if (!request.isEnded()) {
                request.connection().close();
            }
        });
    }

    private static boolean isUpload(RoutingContext context) {
        return context.request().method().equals(HttpMethod.POST)
                && UPLOAD.matcher(context.normalizedPath()).matches();
    }

    private static Problem tooLarge(Limit limit) {
        long megabyte = 1 << 20;
        String size = limit.bytes() % megabyte == 0 ? limit.bytes() / megabyte + " MB" : limit.bytes() + " bytes";
        return Problem.of(
                413, limit.what() + " is limited to " + size + ". Send less, or have " + limit.property() + " raised.");
    }
}
