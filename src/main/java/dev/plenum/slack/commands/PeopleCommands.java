package dev.plenum.slack.commands;

import dev.plenum.app.agents.Pairings;
import dev.plenum.core.EnsName;
import dev.plenum.identity.SlackAccounts;
import dev.plenum.onchain.ChainAccess;
import dev.plenum.slack.Sentences;
import dev.plenum.slack.WebApiException;
import jakarta.annotation.Priority;
import jakarta.inject.Singleton;
import java.util.List;

/** {@code pair}, {@code unpair} and {@code login}. */
@Singleton
@Priority(20)
class PeopleCommands implements Subcommand.Source {
    private final Pairings pairings;
    private final SlackAccounts accounts;
    private final ChainAccess chain;

    PeopleCommands(Pairings pairings, SlackAccounts accounts, ChainAccess chain) {
        this.chain = chain;
        this.pairings = pairings;
        this.accounts = accounts;
    }

    @Override
    public List<Subcommand> subcommands() {
        return List.of(
                new Subcommand("pair", this::pair),
                new Subcommand("unpair", this::unpair),
                new Subcommand("login", this::login));
    }

    private String pair(Invocation call) throws WebApiException {
        call.refuseGuest();
        List<String> agents = chain.names(call.arguments());
        if (call.people().size() != 1 || agents.size() != 1) {
            return call.usage();
        }
        String account = call.people().get(0);
        if (CommandUser.of(account, call.link()).isEmpty()) {
            return Sentences.of("pair.outsider");
        }
        return Sentences.of("pair.done", account, pairings.pair(call.caller(), agents.get(0), account));
    }

    private String unpair(Invocation call) {
        if (call.words().size() > 1
                || call.words().size()
                        != call.people().size() + call.arguments().size()) {
            return call.usage();
        }
        if (!call.words().isEmpty()) {
            call.refuseGuest();
        }
        List<EnsName> freed = call.arguments().isEmpty()
                ? pairings.unpairPerson(
                        call.caller(), call.people().stream().findFirst().orElse(call.account()))
                : pairings.unpair(call.caller(), call.arguments().get(0));
        return freed.isEmpty() ? Sentences.of("unpair.none") : Sentences.of("unpair.done", Sentences.names(freed));
    }

    private String login(Invocation call) {
        if (call.words().isEmpty()) {
            call.refuseGuest();
            SlackAccounts.Login login =
                    accounts.login(call.account(), call.commandUser().name());
            return Sentences.of(
                    "login.link",
                    login.link().url(),
                    login.user(),
                    Math.max(1, login.link().expiresInSeconds() / 60));
        }
        if (call.arguments().size() != 1) {
            return call.usage();
        }
        String code = call.arguments().get(0);
        return Sentences.of(
                "login.linked", accounts.link(call.account(), call.commandUser().isGuest(), code));
    }
}
