package dev.plenum.onchain.signin;

import dev.plenum.core.EvmAddress;
import dev.plenum.core.Refusal;
import dev.plenum.identity.AuditLog;
import dev.plenum.identity.Caller;
import dev.plenum.identity.OutsideIdentities;
import dev.plenum.identity.OutsideIdentity;
import dev.plenum.identity.WalletHolders;
import dev.plenum.identity.Wallets;
import dev.plenum.identity.signin.SignIns;
import dev.plenum.identity.signin.Tokens;
import dev.plenum.onchain.Chains;
import dev.plenum.team.TeamDirectory;
import dev.plenum.team.store.Confirmations;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which user a wallet belongs to. The user has the wallet's rights, and the wallet signs in as the user. */
@ApplicationScoped
public class WalletLinks implements WalletHolders {
    private final Chains chains;
    private final WalletChallenges challenges;
    private final OutsideIdentities identities;
    private final Tokens tokens;
    private final AuditLog audit;
    private final Confirmations confirmations;
    private final TeamDirectory directory;

    WalletLinks(
            Chains chains,
            WalletChallenges challenges,
            OutsideIdentities identities,
            Tokens tokens,
            AuditLog audit,
            Confirmations confirmations,
            TeamDirectory directory) {
        this.chains = chains;
        this.challenges = challenges;
        this.identities = identities;
        this.tokens = tokens;
        this.audit = audit;
        this.confirmations = confirmations;
        this.directory = directory;
    }

    @Override
    public void requireWallets() {
        chains.requireWallets();
    }

    @Override
    public Wallets of(String user) {
        List<EvmAddress> held = chains.isOn() ? linkedTo(user) : List.of();
        return held.isEmpty() ? Wallets.NONE : new Wallets(Set.copyOf(held), confirmations.lapsed());
    }

    @Override
    public Optional<Caller> partner(EvmAddress wallet) {
        if (!chains.isOn() || identities.userOf(OutsideIdentity.of(wallet)).isPresent()) {
            return Optional.empty();
        }
        return Optional.<Caller>of(new Caller.Partner(wallet, confirmations.lapsed()))
                .filter(caller -> directory.current().agents().values().stream().anyMatch(caller.wallets()::claim));
    }

    public List<EvmAddress> list(Caller caller) {
        return linkedTo(userOf(caller));
    }

    /** Its message names the caller, and is of no use to anyone else or for signing in. */
    public WalletChallenges.Challenge challenge(Caller caller, @Nullable String address, @Nullable Long chainId) {
        return challenges.issue(new WalletChallenges.Purpose(userOf(caller)), address, chainId);
    }

    /** The wallet leaves any user that it had, unless that one is disabled. */
    @Transactional
    public EvmAddress link(Caller caller, String message, String signature) {
        String user = userOf(caller);
        EvmAddress wallet = challenges.redeem(new WalletChallenges.Purpose(user), message, signature);
        Optional<String> former = identities.find(OutsideIdentity.of(wallet)).map(Caller::name);
        if (!former.equals(Optional.of(user))) {
            tokens.revokeIssuedWith(wallet);
            tokens.adoptIssuedWith(wallet, user);
            identities.link(OutsideIdentity.of(wallet), user);
            audit.add(
                    caller,
                    AuditLog.Action.WALLET_TIED,
                    user,
                    wallet + former.map(name -> ", which was " + name + "'s").orElse(""));
        }
        return wallet;
    }

    @Transactional
    public void unlink(Caller caller, String address) {
        List<EvmAddress> linked = list(caller);
        EvmAddress wallet = WalletChallenges.address(address);
        if (!linked.contains(wallet)) {
            throw Refusal.notFound("The wallet " + wallet + " is not linked to you.");
        }
        unlink(caller, caller.name(), wallet);
    }

    @Override
    @Transactional
    public void unlinkAllOf(Caller actor, String user) {
        linkedTo(user).forEach(wallet -> unlink(actor, user, wallet));
    }

    private void unlink(Caller actor, String user, EvmAddress wallet) {
        identities.unlink(OutsideIdentity.of(wallet));
        tokens.revokeIssuedWith(wallet);
        audit.add(actor, AuditLog.Action.WALLET_UNTIED, user, wallet.value());
    }

    private List<EvmAddress> linkedTo(String user) {
        return identities.subjectsOf(OutsideIdentity.ETHEREUM, user).stream()
                .map(EvmAddress::new)
                .toList();
    }

    private String userOf(Caller caller) {
        chains.requireWallets();
        return SignIns.person(caller);
    }
}
