package dev.plenum.onchain.signin;

import dev.plenum.core.EvmAddress;
import dev.plenum.core.Refusal;
import dev.plenum.identity.AuditLog;
import dev.plenum.identity.Caller;
import dev.plenum.identity.OutsideIdentities;
import dev.plenum.identity.OutsideIdentity;
import dev.plenum.identity.WalletHolders;
import dev.plenum.identity.signin.SignInProperties;
import dev.plenum.identity.signin.SignInStore;
import dev.plenum.identity.signin.SignIns;
import dev.plenum.team.Secret;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Sign-In with Ethereum. A wallet gets in as its user or, with none, as a partner. It never makes a user. */
@ApplicationScoped
public class WalletSignIns {
    private final WalletChallenges challenges;
    private final OutsideIdentities identities;
    private final WalletHolders holders;
    private final SignInStore store;
    private final SignInProperties properties;
    private final AuditLog audit;

    WalletSignIns(
            WalletChallenges challenges,
            OutsideIdentities identities,
            WalletHolders holders,
            SignInStore store,
            SignInProperties properties,
            AuditLog audit) {
        this.audit = audit;
        this.challenges = challenges;
        this.identities = identities;
        this.holders = holders;
        this.store = store;
        this.properties = properties;
    }

    public WalletChallenges.Challenge challenge(@Nullable String address, @Nullable Long chainId) {
        return challenges.issue(WalletChallenges.Purpose.SIGN_IN, address, chainId);
    }

    @Transactional
    public SignIns.Session session(String message, String signature) {
        return admit(SignInStore.Kind.SESSION, properties.sessionLifetime(), message, signature);
    }

    @Transactional
    public SignIns.Session token(String message, String signature) {
        return admit(SignInStore.Kind.WALLET_TOKEN, properties.walletTokenLifetime(), message, signature);
    }

    private SignIns.Session admit(SignInStore.Kind kind, Duration lifetime, String message, String signature) {
        EvmAddress wallet = challenges.redeem(WalletChallenges.Purpose.SIGN_IN, message, signature);
        Caller caller = identities
                .find(OutsideIdentity.of(wallet))
                .or(() -> holders.partner(wallet))
                .orElseThrow(
                        () -> Refusal.forbidden(
                                "The wallet " + wallet + " is linked to no user, and no agent here has it as its owner"
                                        + " or its own wallet. Sign in another way and link it on your account page, or have your agent added first."));
        Secret secret = store.add(kind, caller.hasUser() ? caller.name() : null, wallet, lifetime);
        audit.add(caller, AuditLog.Action.SIGNED_IN, caller.name(), "with the wallet " + wallet);
        return new SignIns.Session(caller.name(), secret, lifetime);
    }
}
