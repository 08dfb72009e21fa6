package dev.plenum.api.conversations;

import dev.plenum.api.Ids;
import dev.plenum.api.Problem;
import dev.plenum.app.webhooks.WebhookAccess;
import dev.plenum.engine.webhooks.WebhookPosts;
import dev.plenum.team.Secret;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

@Path(WebhookAccess.PATH + "{webhook}")
@Tag(name = "Conversations")
@Produces(MediaType.APPLICATION_JSON)
public class WebhookPostResource {

    private static final String SCHEME = "Bearer ";

    private final WebhookAccess webhooks;

    WebhookPostResource(WebhookAccess webhooks) {
        this.webhooks = webhooks;
    }

    @POST
    @Consumes(MediaType.WILDCARD)
    @APIResponseSchema(
            value = WebhookPosts.WebhookReceipt.class,
            responseCode = "202",
            responseDescription = "Where the message went")
    @Operation(
            summary = "Open a conversation from text or JSON",
            description = "Takes the webhook's own token, and no other.")
    public Response post(
            @RestPath String webhook,
            @RestHeader("Idempotency-Key") @Nullable String key,
            @Context HttpHeaders headers,
            byte @Nullable [] body) {
        String given = Objects.toString(headers.getHeaderString(HttpHeaders.AUTHORIZATION), "");
        if (!given.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
            return unauthorized(
                    "This needs the webhook's token. Send it in the header \"Authorization: Bearer TOKEN\".");
        }
        Secret token = new Secret(given.substring(SCHEME.length()).strip());
        return webhooks.post(Ids.of(webhook, "a webhook"), token, key, body == null ? new byte[0] : body)
                .map(WebhookPostResource::answer)
                .orElseGet(() ->
                        unauthorized("This is not that webhook's token, or the webhook was revoked. Check that both"
                                + " the URL and the token were copied whole, or ask an operator for a new webhook."));
    }

    private static Response answer(WebhookPosts.Result result) {
        if (result instanceof WebhookPosts.TooMany many) {
            String detail =
                    "A webhook is limited to %d posts a minute (plenum.limits.webhook-rate). Send this again in %d seconds."
                            .formatted(many.limit(), many.seconds());
            return Problem.of(429, detail).toResponse(HttpHeaders.RETRY_AFTER, many.seconds());
        }
        return Response.accepted(result).build();
    }

    private static Response unauthorized(String detail) {
        return Problem.of(401, detail).toResponse(HttpHeaders.WWW_AUTHENTICATE, SCHEME.strip());
    }
}
