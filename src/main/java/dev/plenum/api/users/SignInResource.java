package dev.plenum.api.users;

import dev.plenum.api.Api;
import dev.plenum.api.JsonBodies;
import dev.plenum.api.Problem;
import dev.plenum.api.SessionCookie;
import dev.plenum.api.SignInLimit;
import dev.plenum.core.Refusal;
import dev.plenum.identity.SlackAccounts;
import dev.plenum.identity.signin.SignIns;
import dev.plenum.identity.signin.SignedIn;
import dev.plenum.onchain.signin.WalletSignIns;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.eclipse.microprofile.openapi.annotations.security.SecurityRequirements;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jspecify.annotations.Nullable;

@Path(Api.ROOT)
@Tag(name = "Signing in")
@Produces(MediaType.APPLICATION_JSON)
public class SignInResource {
    /**
     * @param code that of a sign-in link, in place of a token
     * @param message with its signature, a wallet's answer to a challenge, in place of a token
     */
    record Proof(
            @Nullable String token,
            @Nullable String code,
            @Nullable String message,
            @Nullable String signature) {}

    record Me(String name, boolean operator) {}

    private static final Problem WRONG_TOKEN =
            Problem.of(401, "This token is unknown or was revoked. Check that it was copied whole.");
    private static final Problem SPENT_LINK =
            Problem.of(401, "This link was already used, or has expired. plenum login prints a new one.");

    private final SignedIn signedIn;
    private final SignIns signIns;
    private final WalletSignIns wallets;
    private final SignInLimit limit;
    private final SessionCookie cookie;
    private final SlackAccounts accounts;

    SignInResource(
            SignedIn signedIn,
            SignIns signIns,
            WalletSignIns wallets,
            SignInLimit limit,
            SessionCookie cookie,
            SlackAccounts accounts) {
        this.signedIn = signedIn;
        this.signIns = signIns;
        this.wallets = wallets;
        this.limit = limit;
        this.cookie = cookie;
        this.accounts = accounts;
    }

    @POST
    @Path("/sign-in")
    @Consumes(MediaType.APPLICATION_JSON)
    @SecurityRequirements
    @APIResponse(responseCode = "204", description = "The session is in a cookie")
    @Operation(summary = "Start a browser session, with a user's token, a link's code or a wallet's signature")
    public Response signIn(@Context HttpServerRequest request, @Nullable Proof proof) {
        if (cookie.isFromAnotherSite(request)) {
            throw Refusal.forbidden("This request came from another site. Sign in on Plenum's own page.");
        }
        String code = proof == null ? null : proof.code();
        String token = proof == null ? null : proof.token();
        // A code is too long to guess, so links stay outside the limit and nobody can lock the operator out.
        if (code != null) {
            return answer(request, signIns.byLink(code), SPENT_LINK);
        }
        if (proof != null && (proof.message() != null || proof.signature() != null)) {
            String message = JsonBodies.required(proof, "message", Proof::message);
            String signature = JsonBodies.required(proof, "signature", Proof::signature);
            return limit.counted(request, () -> begin(request, wallets.session(message, signature)));
        }
        if (token == null) {
            return Problem.of(401, "token is missing. Send {\"token\": \"...\"}.")
                    .toResponse();
        }
        return limit.counted(request, () -> answer(request, signIns.byToken(token), WRONG_TOKEN));
    }

    @POST
    @Path("/sign-out")
    @APIResponse(responseCode = "204", description = "Done")
    @Operation(summary = "End the browser session that this request carries")
    public void signOut(@Context HttpServerRequest request) {
        cookie.read(request).ifPresent(signIns::signOut);
        cookie.clear(request);
    }

    @POST
    @Path("/sign-in-links")
    @ResponseStatus(201)
    @APIResponseSchema(
            value = SignIns.Link.class,
            responseCode = "201",
            responseDescription = "The link, and how long it lasts")
    @Operation(summary = "Make a link that signs the caller in, once")
    public SignIns.Link newLink() {
        return signIns.newLink(signedIn.caller());
    }

    @GET
    @Path("/me")
    @Operation(summary = "Tell who the caller is")
    public Me me() {
        return new Me(signedIn.caller().name(), signedIn.caller().isOperator());
    }

    @POST
    @Path("/slack-account")
    @ResponseStatus(201)
    @APIResponseSchema(
            value = SlackAccounts.Code.class,
            responseCode = "201",
            responseDescription = "The command, and how long it lasts")
    @Operation(summary = "Make a command that links the Slack account which types it to the caller, once")
    public SlackAccounts.Code newCode() {
        return accounts.newCode(signedIn.caller());
    }

    @DELETE
    @Path("/slack-account")
    @Operation(summary = "Unlink every Slack account from the caller")
    public void unlink() {
        accounts.unlink(signedIn.caller());
    }

    private Response answer(HttpServerRequest request, Optional<SignIns.Session> session, Problem ifNone) {
        return session.map(opened -> begin(request, opened)).orElseGet(ifNone::toResponse);
    }

    private Response begin(HttpServerRequest request, SignIns.Session session) {
        cookie.read(request).ifPresent(signIns::signOut);
        cookie.set(request, session);
        return Response.noContent().build();
    }
}
