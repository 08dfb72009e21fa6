package dev.plenum.slack.commands;

import dev.plenum.identity.SlackAccounts;
import dev.plenum.onchain.Chains;
import dev.plenum.slack.Sentences;
import jakarta.annotation.Priority;
import jakarta.inject.Singleton;
import java.util.List;

/** {@code wallet}. A wallet and a Slack account meet in a user, so its link signs that user in where wallets are linked. */
@Singleton
@Priority(15)
class WalletCommand implements Subcommand.Source {
    private final Chains chains;
    private final SlackAccounts accounts;

    WalletCommand(Chains chains, SlackAccounts accounts) {
        this.chains = chains;
        this.accounts = accounts;
    }

    @Override
    public List<Subcommand> subcommands() {
        return chains.isOn() ? List.of(new Subcommand("wallet", this::wallet)) : List.of();
    }

    private String wallet(Invocation call) {
        if (!call.words().isEmpty()) {
            return call.usage();
        }
        call.refuseGuest();
        SlackAccounts.Login login =
                accounts.login(call.account(), call.commandUser().name());
        return Sentences.of(
                "wallet.link",
                login.link().url() + "&next=/account",
                login.user(),
                Math.max(1, login.link().expiresInSeconds() / 60));
    }
}
