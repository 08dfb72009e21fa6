package dev.plenum.onchain.signin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plenum.core.EvmAddress;
import dev.plenum.core.Refusal;
import dev.plenum.identity.PublicUrl;
import dev.plenum.identity.signin.SignInStore;
import dev.plenum.onchain.Chains;
import dev.plenum.platform.secrets.Vault;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.net.URI;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Asks a wallet for a signature, and judges the answer. A nonce carries its own expiry under a keyed hash, so any node
 * can check it, and asking for one stores nothing.
 */
@ApplicationScoped
public class WalletChallenges {
    /** @param message ready to sign; null if no address was given */
    @Schema(name = "WalletChallenge")
    public record Challenge(
            String nonce,
            String domain,
            URI uri,
            long chainId,
            String statement,
            Instant expiresAt,
            @Nullable String message) {}

    /** @param user whom the wallet is to be linked to; null for signing in */
    record Purpose(@Nullable String user) {
        static final Purpose SIGN_IN = new Purpose(null);

        // EIP-4361 allows only a URI's characters, and spaces.
        String statement() {
            return user == null
                    ? "Sign in to Plenum."
                    : "Give the Plenum user " + user.replaceAll("[^\\w .'@+-]", "?")
                            + " the rights of this wallet over its agents.";
        }
    }

    private static final Duration LIFETIME = Duration.ofMinutes(5);
    private static final HexFormat HEX = HexFormat.of();
    private static final SecureRandom RANDOM = new SecureRandom();
    // A nonce is the second of its expiry, a random number, and the seal of both.
    private static final int EXPIRY_DIGITS = 16;
    private static final int BODY_DIGITS = 32;
    private static final int SEAL_BYTES = 16;

    private final Chains chains;
    private final SignInStore store;
    private final Vault vault;
    private final PublicUrl publicUrl;
    private final Clock clock;

    WalletChallenges(Chains chains, SignInStore store, Vault vault, PublicUrl publicUrl, Clock clock) {
        this.chains = chains;
        this.store = store;
        this.vault = vault;
        this.publicUrl = publicUrl;
        this.clock = clock;
    }

    /** @param chainId the one that the wallet is on. A key is the same on every chain, so any will do */
    Challenge issue(Purpose purpose, @Nullable String address, @Nullable Long chainId) {
        chains.requireWallets();
        long chain = chainId == null ? chains.ids().get(0) : chainId;
        if (chain < 1) {
            throw Refusal.invalid("chainId must be 1 or more.");
        }
        Instant now = clock.instant().truncatedTo(ChronoUnit.SECONDS);
        Instant expiry = now.plus(LIFETIME);
        String nonce = sealed(HEX.toHexDigits(expiry.getEpochSecond()) + HEX.toHexDigits(RANDOM.nextLong()), purpose);
        URI site = site();
        String domain = authority(site);
        String message = address == null
                ? null
                : new SiweMessage(domain, address(address), purpose.statement(), site, nonce, expiry, null)
                        .text(chain, now);
        return new Challenge(nonce, domain, site, chain, purpose.statement(), expiry, message);
    }

    /** Gives the wallet that signed. A later refusal must roll the transaction back, so that an anonymous caller stores nothing. */
    @Transactional(Transactional.TxType.MANDATORY)
    EvmAddress redeem(Purpose purpose, String text, String signature) {
        chains.requireWallets();
        SiweMessage message = SiweMessage.verified(text, signature);
        requireThisSite(message);
        requireInForce(message);
        Instant expiry = expiryOf(message.nonce(), purpose);
        if (purpose.user() != null && !message.statement().equals(purpose.statement())) {
            throw Refusal.invalid("To link a wallet, the message's statement must be: " + purpose.statement());
        }
        // Kept past its expiry, for a node whose clock is behind.
        if (!store.use(message.nonce(), expiry.plus(LIFETIME))) {
            throw Refusal.invalid("This challenge was already used. Get a new one.");
        }
        store.dropExpired();
        return message.address();
    }

    static EvmAddress address(String typed) {
        return EvmAddress.parse(typed)
                .orElseThrow(() -> Refusal.invalid("address must be 0x and 40 hexadecimal digits."));
    }

    private void requireThisSite(SiweMessage message) {
        URI site = site();
        String domain = authority(site);
        if (!message.domain().equalsIgnoreCase(domain) && !message.domain().equalsIgnoreCase(origin(site))) {
            throw Refusal.invalid("The message is for another domain. Plenum's is " + domain + " (PLENUM_PUBLIC_URL).");
        }
        if (!origin(message.uri()).equalsIgnoreCase(origin(site))) {
            throw Refusal.invalid("The message's URI must be on " + origin(site) + ".");
        }
    }

    private void requireInForce(SiweMessage message) {
        Instant now = clock.instant();
        if (message.expiresAt() != null && !message.expiresAt().isAfter(now)) {
            throw Refusal.invalid("The message expired at " + message.expiresAt() + ". Get a new challenge.");
        }
        if (message.notBefore() != null && message.notBefore().isAfter(now)) {
            throw Refusal.invalid("The message is not valid before " + message.notBefore() + ".");
        }
    }

    private Instant expiryOf(String nonce, Purpose purpose) {
        String genuine = sealed(StringUtils.left(nonce, BODY_DIGITS), purpose);
        if (!MessageDigest.isEqual(genuine.getBytes(UTF_8), nonce.getBytes(UTF_8))) {
            throw Refusal.invalid("The message's nonce is not one that Plenum gave for this. Get a new challenge.");
        }
        Instant expiry = Instant.ofEpochSecond(HexFormat.fromHexDigitsToLong(nonce, 0, EXPIRY_DIGITS));
        if (!expiry.isAfter(clock.instant())) {
            throw Refusal.invalid(
                    "This challenge has expired: one lasts " + LIFETIME.toSeconds() + " seconds. Get a new one.");
        }
        return expiry;
    }

    private String sealed(String body, Purpose purpose) {
        byte[] seal = vault.sign("wallet-nonce", (body + ":" + Objects.toString(purpose.user(), "")).getBytes(UTF_8));
        return body + HEX.formatHex(seal, 0, SEAL_BYTES);
    }

    private URI site() {
        return URI.create(publicUrl.of("/"));
    }

    private static String origin(URI uri) {
        return uri.getScheme() + "://" + authority(uri);
    }

    /** As a browser gives it to a wallet: without the scheme's own port. */
    private static String authority(URI uri) {
        return Objects.toString(uri.getRawAuthority(), "")
                .replaceFirst("https".equalsIgnoreCase(uri.getScheme()) ? ":443$" : ":80$", "");
    }
}
