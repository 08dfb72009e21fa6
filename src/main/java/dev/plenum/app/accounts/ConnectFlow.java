package dev.plenum.app.accounts;

import static java.util.Objects.requireNonNull;

import dev.plenum.core.Refusal;
import dev.plenum.engine.accounts.Connected;
import dev.plenum.engine.accounts.PendingSignIns;
import dev.plenum.engine.accounts.ToolConnections;
import dev.plenum.engine.intake.Approvals;
import dev.plenum.engine.schedule.Tasks;
import dev.plenum.engine.store.StepTrace;
import dev.plenum.identity.AuditLog;
import dev.plenum.identity.Caller;
import dev.plenum.identity.OutsideIdentities;
import dev.plenum.identity.PublicUrl;
import dev.plenum.runtime.Runtimes;
import dev.plenum.runtime.Step;
import dev.plenum.runtime.tools.Accounts;
import dev.plenum.runtime.tools.oauth.Challenge;
import dev.plenum.runtime.tools.oauth.Client;
import dev.plenum.runtime.tools.oauth.Issuer;
import dev.plenum.runtime.tools.oauth.OAuth;
import dev.plenum.runtime.tools.oauth.OAuthFailed;
import dev.plenum.runtime.tools.oauth.SignIn;
import dev.plenum.runtime.tools.oauth.Tokens;
import dev.plenum.team.TeamDirectory;
import dev.plenum.team.ToolSource;
import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.enterprise.context.ApplicationScoped;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.commons.lang3.RandomStringUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Connects an account to an MCP server. A link can be passed on, so having one proves nothing: the account is stored
 * only for a browser that is signed in as the person, or once Slack vouches that they typed the code which it was shown.
 */
@ApplicationScoped
public class ConnectFlow {
    private static final String CODE_LETTERS = "ABCDEFGHJKMNPQRSTVWXYZ23456789";

    private final TeamDirectory directory;
    private final Runtimes runtimes;
    private final OAuth oauth;
    private final ToolConnections connections;
    private final PendingSignIns pending;
    private final Approvals approvals;
    private final Tasks tasks;
    private final OutsideIdentities identities;
    private final PublicUrl publicUrl;
    private final AuditLog audit;

    /**
     * @param person an id, or {@link Accounts#SHARED}
     * @param conversation the one that waits, if any does
     */
    record Target(
            String server,
            String binding,
            String person,
            String name,
            @Nullable UUID conversation) {}

    private record Need(String server, String person, String name, List<String> scopes, UUID conversation) {}

    record Begun(Target target, Issuer issuer, Client client, SignIn signIn) {}

    record Unclaimed(Target target, Connected connected) {}

    /**
     * @param code set if the person has yet to type it in Slack
     * @param next a page to go on to
     */
    public record Finished(
            String server,
            String name,
            @Nullable String code,
            boolean awaited,
            @Nullable String next) {}

    ConnectFlow(
            TeamDirectory directory,
            Runtimes runtimes,
            OAuth oauth,
            ToolConnections connections,
            PendingSignIns pending,
            Approvals approvals,
            Tasks tasks,
            OutsideIdentities identities,
            PublicUrl publicUrl,
            AuditLog audit) {
        this.directory = directory;
        this.runtimes = runtimes;
        this.oauth = oauth;
        this.connections = connections;
        this.pending = pending;
        this.approvals = approvals;
        this.tasks = tasks;
        this.identities = identities;
        this.publicUrl = publicUrl;
        this.audit = audit;
    }

    /** For the person alone whose account the step waits for. */
    public String link(Caller caller, UUID approval) {
        Need need = need(approval);
        if (!is(caller, need.person())) {
            throw notTheirs(need.name());
        }
        return publicUrl.of("/connect/for/" + approval);
    }

    /** Whether its person is a user, who proves that by signing in to Plenum. */
    public boolean needsSession(UUID approval) {
        return !isInSlack(need(approval).person());
    }

    /**
     * Gives where the browser signs in.
     *
     * @param browser a secret that only this browser has
     */
    public URI begin(@Nullable Caller caller, UUID approval, String browser) {
        Need need = need(approval);
        // A user with no Slack account linked may well be that person.
        boolean unknown = caller == null || identities.slackIdsOf(caller.name()).isEmpty();
        if (!is(caller, need.person()) && !(unknown && isInSlack(need.person()))) {
            throw notTheirs(need.name());
        }
        ToolSource source = source(need.server());
        return begin(
                source,
                new Target(
                        source.name(), connections.bindingOf(source), need.person(), need.name(), need.conversation()),
                need.scopes(),
                browser);
    }

    /** A server's shared account, or an operator's own if it takes each person's. */
    public URI begin(Caller caller, String server, String browser) {
        caller.requireOperator("connect a server before an agent asks for it");
        ToolSource source = source(server);
        String person = source.auth().mode() == ToolSource.Auth.Mode.OAUTH ? Accounts.SHARED : caller.id();
        return begin(
                source,
                new Target(server, connections.bindingOf(source), person, caller.name(), null),
                connections.wanted(source, person),
                browser);
    }

    private URI begin(ToolSource source, Target target, List<String> more, String browser) {
        Challenge challenge = runtimes.toolbox().challengeOf(source);
        Optional<Tokens> held = connections.find(source, target.person()).map(Connected::tokens);
        Challenge asked = more.isEmpty() ? challenge : new Challenge(true, null, more);
        return explained(() -> {
            Issuer issuer = oauth.discover(requireNonNull(source.url()), challenge);
            Client client = connections
                    .clientAt(source, issuer, redirect())
                    .orElseGet(() -> oauth.register(issuer, redirect()));
            SignIn signIn = oauth.begin(
                    issuer,
                    client,
                    redirect(),
                    issuer.scopesFor(
                            asked,
                            source.auth().scopes(),
                            held.map(Tokens::scopes).orElse(List.of())));
            pending.keep(List.of(browser, signIn.state()), new Begun(target, issuer, client, signIn));
            return signIn.url();
        });
    }

    /** @param query what the browser brought back */
    public Finished finish(@Nullable Caller caller, Map<String, List<String>> query, String browser) {
        Begun begun = pending.take(
                        List.of(browser, String.join(" ", query.getOrDefault("state", List.of()))), Begun.class)
                .orElseThrow(() ->
                        Refusal.invalid("This sign-in is over, or began in another browser. Press Connect again."));
        Target target = begun.target();
        boolean proven = target.person().equals(Accounts.SHARED)
                ? caller != null && caller.isOperator()
                : is(caller, target.person());
        if (!proven && !isInSlack(target.person())) {
            throw notTheirs(target.name());
        }
        Connected connected = new Connected(
                begun.issuer(),
                begun.client(),
                explained(() -> oauth.finish(begun.issuer(), begun.client(), begun.signIn(), query)));
        boolean awaited = target.conversation() != null;
        if (!proven) {
            String code = RandomStringUtils.secure().next(10, CODE_LETTERS);
            pending.keep(List.of(target.person(), code), new Unclaimed(target, connected));
            return new Finished(target.server(), target.name(), code, awaited, null);
        }
        store(requireNonNull(caller), target, connected);
        return new Finished(
                target.server(),
                target.name(),
                null,
                awaited,
                awaited ? "/conversations/" + target.conversation() : "/settings/tools/" + target.server());
    }

    /**
     * Gives the server's name.
     *
     * @param account the one that Slack says typed the code
     */
    public String claim(Caller caller, String account, String code) {
        Unclaimed unclaimed = pending.take(
                        List.of(Caller.SlackPerson.PREFIX + account, code.toUpperCase(Locale.ROOT)), Unclaimed.class)
                .orElseThrow(() -> Refusal.invalid(
                        "This code is wrong, has expired, or is from someone else's link. Press Connect again."));
        store(caller, unclaimed.target(), unclaimed.connected());
        return unclaimed.target().server();
    }

    private void store(Caller caller, Target target, Connected connected) {
        ToolSource source = source(target.server());
        if (!connections.bindingOf(source).equals(target.binding())) {
            throw Refusal.conflict(source.name() + " was changed during this sign-in. Press Connect again.");
        }
        boolean shared = target.person().equals(Accounts.SHARED);
        QuarkusTransaction.requiringNew().run(() -> {
            connections.put(source, target.person(), connected, redirect());
            audit.add(caller, AuditLog.Action.ACCOUNT_CONNECTED, source.name(), shared ? "shared" : target.person());
            tasks.checkSignInWaits();
        });
    }

    private Need need(UUID approval) {
        StepTrace trace = approvals.get(approval);
        Step step = trace.step();
        if (step.kind() != Step.Kind.SIGN_IN || step.status() != Step.Status.WAITING) {
            throw Refusal.notFound("Nothing waits for this sign-in any more.");
        }
        return new Need(
                step.name(),
                requireNonNull(trace.confirmerId()),
                requireNonNull(trace.confirmerName()),
                List.of(StringUtils.split(step.input())),
                trace.conversation());
    }

    private ToolSource source(String name) {
        return Optional.ofNullable(directory.current().toolSources().get(name))
                .filter(source -> source.auth().mode() != ToolSource.Auth.Mode.NONE)
                .orElseThrow(() -> Refusal.notFound("No MCP server that signs in with OAuth is named " + name + "."));
    }

    private boolean is(@Nullable Caller caller, String person) {
        return caller != null && identities.authorIdsOf(caller).contains(person);
    }

    private static boolean isInSlack(String person) {
        return person.startsWith(Caller.SlackPerson.PREFIX);
    }

    private static Refusal notTheirs(String name) {
        return Refusal.forbidden("Only " + name + " can connect this account.");
    }

    public URI redirect() {
        return URI.create(publicUrl.of("/connect/callback"));
    }

    private static <T> T explained(Supplier<T> step) {
        try {
            return step.get();
        } catch (OAuthFailed e) {
            throw Refusal.conflict(String.valueOf(e.getMessage()));
        }
    }
}
