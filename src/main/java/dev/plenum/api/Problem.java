package dev.plenum.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.json.Json;
import jakarta.ws.rs.core.Response;
import org.jspecify.annotations.Nullable;

/**
 * An error in the form of RFC 9457.
 *
 * @param line where a template is wrong, with {@code column}
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Problem(
        String title,
        int status,
        String detail,
        @Nullable Integer line,
        @Nullable Integer column) {

    static final String MEDIA_TYPE = "application/problem+json";

    public static Problem of(int status, String detail) {
        return new Problem(HttpResponseStatus.valueOf(status).reasonPhrase(), status, detail, null, null);
    }

    Problem at(int atLine, int atColumn) {
        return new Problem(title, status, detail, atLine, atColumn);
    }

    public Response toResponse() {
        return Response.status(status).type(MEDIA_TYPE).entity(this).build();
    }

    public Response toResponse(String header, Object value) {
        return Response.fromResponse(toResponse()).header(header, value).build();
    }

    /** For failures that come before a request reaches a resource. */
    void sendTo(HttpServerResponse response) {
        response.setStatusCode(status)
                .putHeader(HttpHeaders.CONTENT_TYPE, MEDIA_TYPE)
                .end(Json.encodeToBuffer(this));
    }
}
