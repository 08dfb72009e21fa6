package dev.plenum.api.users;

import dev.plenum.api.Api;
import dev.plenum.api.JsonBodies;
import dev.plenum.api.SignInLimit;
import dev.plenum.identity.signin.SignIns;
import dev.plenum.identity.signin.SignedIn;
import dev.plenum.onchain.signin.WalletChallenges.Challenge;
import dev.plenum.onchain.signin.WalletLinks;
import dev.plenum.onchain.signin.WalletSignIns;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.eclipse.microprofile.openapi.annotations.security.SecurityRequirements;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jspecify.annotations.Nullable;

@Path(Api.ROOT)
@Tag(name = "Wallets", description = "Sign-In with Ethereum (EIP-4361). Off until a chain is set up")
@Produces(MediaType.APPLICATION_JSON)
public class WalletResource {
    record Signer(@Nullable String address, @Nullable Long chainId) {
        static Signer of(@Nullable Signer body) {
            return body == null ? new Signer(null, null) : body;
        }
    }

    record Signed(@Nullable String message, @Nullable String signature) {}

    record WalletToken(String name, String token, long expiresInSeconds) {}

    record TiedWallet(String address) {}

    record TiedWallets(List<TiedWallet> items) {}

    private final SignedIn signedIn;
    private final WalletSignIns signIns;
    private final WalletLinks links;
    private final SignInLimit limit;

    WalletResource(SignedIn signedIn, WalletSignIns signIns, WalletLinks links, SignInLimit limit) {
        this.signedIn = signedIn;
        this.signIns = signIns;
        this.links = links;
        this.limit = limit;
    }

    @POST
    @Path("/wallet-challenges")
    @Consumes(MediaType.APPLICATION_JSON)
    @SecurityRequirements
    @Operation(summary = "Get a nonce to sign in with and, for an address, the whole message")
    public Challenge challenge(@Nullable Signer body) {
        Signer signer = Signer.of(body);
        return signIns.challenge(signer.address(), signer.chainId());
    }

    @POST
    @Path("/wallet-tokens")
    @Consumes(MediaType.APPLICATION_JSON)
    @SecurityRequirements
    @APIResponseSchema(
            value = WalletToken.class,
            responseCode = "201",
            responseDescription = "The token, whom it stands for, and how long it lasts")
    @Operation(summary = "Trade a signed message for a bearer token that expires")
    public Response token(@Context HttpServerRequest request, @Nullable Signed body) {
        return limit.counted(request, () -> {
            SignIns.Session opened = signIns.token(message(body), signature(body));
            WalletToken token = new WalletToken(
                    opened.user(), opened.secret().reveal(), opened.lifetime().toSeconds());
            return Response.status(Response.Status.CREATED).entity(token).build();
        });
    }

    @GET
    @Path("/me/wallets")
    @Operation(summary = "List the wallets that are linked to the caller")
    public TiedWallets list() {
        return new TiedWallets(links.list(signedIn.caller()).stream()
                .map(wallet -> new TiedWallet(wallet.value()))
                .toList());
    }

    @POST
    @Path("/me/wallet-challenges")
    @Consumes(MediaType.APPLICATION_JSON)
    @Operation(summary = "Get a challenge that links a wallet to the caller")
    public Challenge challengeToLink(@Nullable Signer body) {
        Signer signer = Signer.of(body);
        return links.challenge(signedIn.caller(), signer.address(), signer.chainId());
    }

    @POST
    @Path("/me/wallets")
    @Consumes(MediaType.APPLICATION_JSON)
    @ResponseStatus(201)
    @APIResponseSchema(value = TiedWallet.class, responseCode = "201", responseDescription = "The wallet")
    @Operation(summary = "Link the wallet that signed that challenge to the caller")
    public TiedWallet link(@Nullable Signed body) {
        return new TiedWallet(
                links.link(signedIn.caller(), message(body), signature(body)).value());
    }

    @DELETE
    @Path("/me/wallets/{address}")
    @Operation(summary = "Unlink a wallet from the caller")
    public void unlink(@PathParam("address") String address) {
        links.unlink(signedIn.caller(), address);
    }

    private static String message(@Nullable Signed body) {
        return JsonBodies.required(body, "message", Signed::message);
    }

    private static String signature(@Nullable Signed body) {
        return JsonBodies.required(body, "signature", Signed::signature);
    }
}
