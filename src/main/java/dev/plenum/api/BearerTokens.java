package dev.plenum.api;

import io.quarkus.security.AuthenticationFailedException;
import io.quarkus.security.credential.TokenCredential;
import io.quarkus.security.identity.IdentityProviderManager;
import io.quarkus.security.identity.SecurityIdentity;
import io.quarkus.security.identity.request.AuthenticationRequest;
import io.quarkus.security.identity.request.TokenAuthenticationRequest;
import io.quarkus.vertx.http.runtime.security.ChallengeData;
import io.quarkus.vertx.http.runtime.security.HttpAuthenticationMechanism;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Set;

/** Signs a request in by its {@code Authorization: Bearer} header. */
@ApplicationScoped
class BearerTokens implements HttpAuthenticationMechanism {

    private static final String SCHEME = "Bearer ";
    private static final String WHY_ANONYMOUS = BearerTokens.class.getName();
    private static final Problem NO_TOKEN =
            Problem.of(401, "This needs a token. Send it in the header \"Authorization: Bearer TOKEN\".");
    private static final Problem WRONG_TOKEN = Problem.of(
            401, "This token is unknown or was revoked. Check that it was copied whole, or ask for a new one.");

    // A failure leaves the request anonymous: an open path still answers, and any other gets the cause as its
    // challenge.
    @Override
    public Uni<SecurityIdentity> authenticate(RoutingContext context, IdentityProviderManager identities) {
        String header = context.request().getHeader(HttpHeaders.AUTHORIZATION);
        if (header == null || !header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
            return Uni.createFrom().nullItem();
        }
        TokenCredential token =
                new TokenCredential(header.substring(SCHEME.length()).strip(), "bearer");
        return identities
                .authenticate(new TokenAuthenticationRequest(token))
                .onFailure()
                .invoke(failure -> context.put(
                        WHY_ANONYMOUS,
                        failure instanceof AuthenticationFailedException ? WRONG_TOKEN : Problems.of(failure)))
                .onFailure()
                .recoverWithNull();
    }

    @Override
    public Uni<ChallengeData> getChallenge(RoutingContext context) {
        return Uni.createFrom().item(new ChallengeData(401, "WWW-Authenticate", SCHEME.strip()));
    }

    @Override
    public Uni<Boolean> sendChallenge(RoutingContext context) {
        Problem problem = context.get(WHY_ANONYMOUS, NO_TOKEN);
        if (problem.status() == 401) {
            context.response().putHeader("WWW-Authenticate", SCHEME.strip());
        }
        problem.sendTo(context.response());
        return Uni.createFrom().item(true);
    }

    @Override
    public Set<Class<? extends AuthenticationRequest>> getCredentialTypes() {
        return Set.of(TokenAuthenticationRequest.class);
    }
}
