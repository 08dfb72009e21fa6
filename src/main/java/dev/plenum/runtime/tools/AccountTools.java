package dev.plenum.runtime.tools;

import static java.util.Objects.requireNonNull;

import dev.plenum.core.Requester;
import dev.plenum.core.Wording;
import dev.plenum.platform.http.Deadline;
import dev.plenum.runtime.Answer;
import dev.plenum.runtime.Call;
import dev.plenum.runtime.Journal;
import dev.plenum.runtime.Step;
import dev.plenum.runtime.tools.mcp.McpFailure;
import dev.plenum.runtime.tools.mcp.McpServer;
import dev.plenum.runtime.tools.mcp.McpServers;
import dev.plenum.runtime.tools.oauth.Challenge;
import dev.plenum.runtime.tools.oauth.OAuthFailed;
import dev.plenum.runtime.tools.oauth.Tokens;
import dev.plenum.team.Abilities;
import dev.plenum.team.Secret;
import dev.plenum.team.ToolSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An MCP server's tools as one account has them: the shared one, or the requester's own. */
final class AccountTools {
    private static final int MOST_SIGN_INS = 3;

    private final McpServers servers;
    private final Accounts accounts;

    AccountTools(McpServers servers, Accounts accounts) {
        this.servers = servers;
        this.accounts = accounts;
    }

    /** @param tokens null if it was asked with none */
    private record Seen(@Nullable Tokens tokens, McpServer.Listing listing) {}

    static boolean isPersonal(ToolSource source) {
        return source.auth().mode() == ToolSource.Auth.Mode.PER_USER;
    }

    static boolean awaitsPerson(ToolSource source, McpServer.Listing listing) {
        return isPersonal(source) && challengeIn(listing) != null;
    }

    /** A replay has its turn's requester, and must not act as them. */
    static @Nullable String personOf(Call call) {
        return call.requester()
                .filter(requester -> call.journal().mayUseAccounts())
                .map(Requester::id)
                .orElse(null);
    }

    /** @param person whose account counts if the server takes each person's own */
    McpServer.Listing listing(ToolSource source, @Nullable String person, Function<McpServer, McpServer.Listing> ask) {
        return see(source, person, null, ask).listing();
    }

    private Seen see(
            ToolSource source,
            @Nullable String person,
            @Nullable String refused,
            Function<McpServer, McpServer.Listing> ask) {
        String holder = isPersonal(source) ? person : Accounts.SHARED;
        Tokens tokens;
        try {
            tokens = holder == null || source.auth().mode() == ToolSource.Auth.Mode.NONE
                    ? null
                    : accounts.tokens(source, holder, refused).orElse(null);
        } catch (OAuthFailed e) {
            McpFailure stale =
                    new McpFailure("Its sign-in could not be renewed.", String.valueOf(e.getMessage()), null);
            return new Seen(null, McpServer.Listing.failed(stale));
        }
        McpServer.Listing listing = ask.apply(servers.of(source, tokens == null ? null : new Secret(tokens.access())));
        Challenge challenge = challengeIn(listing);
        if (tokens == null && challenge != null && source.auth().mode() != ToolSource.Auth.Mode.NONE) {
            McpFailure none = new McpFailure(
                    Wording.of("server.no-account"),
                    Wording.of(isPersonal(source) ? "server.per-user" : "server.connect-shared"),
                    challenge);
            return new Seen(null, McpServer.Listing.failed(none));
        }
        return tokens != null && refused == null && challenge != null && !challenge.moreScopes()
                ? see(source, person, tokens.access(), ask)
                : new Seen(tokens, listing);
    }

    static @Nullable Challenge challengeIn(McpServer.Listing listing) {
        McpFailure trouble = listing.trouble();
        return trouble == null ? null : trouble.challenge();
    }

    /** The same tool, called with whichever token is good by then. */
    Tool signedIn(Tool tool, ToolSource source, Call call) {
        return source.auth().mode() == ToolSource.Auth.Mode.NONE
                ? tool
                : tool.withAction((invocation, arguments, deadline) ->
                        new Use(source, call, deadline).run(tool.name(), invocation, arguments));
    }

    /**
     * Most servers list no tool without an account. The model gets this one in their place, so that a person is asked
     * to sign in only when their account is needed. It stays for the rest of a turn that has called it.
     */
    Optional<Tool> toConnect(ToolSource source, Call call, McpServer.Listing listing, Guards guards) {
        if (challengeIn(listing) == null
                && call.journal().step(signInKey(source, 1)).isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new Tool(
                "connect" + Abilities.Grant.SEPARATOR + source.name(),
                Wording.of("connect", source.name()),
                Tool.schema("connect"),
                Tool.Care.REPEATABLE,
                (invocation, arguments, deadline) -> guards.refusalOfAll()
                        .map(Tool.Result::failure)
                        .orElseGet(() -> new Use(source, call, deadline).connect())));
    }

    private static String signInKey(ToolSource source, int round) {
        return "sign-in " + round + " " + source.name();
    }

    /** One call, from finding its token to asking for a better one. */
    private final class Use {
        private final ToolSource source;
        private final Call call;
        private final Journal journal;
        private final Deadline deadline;

        /** Read before any token is, so that a sign-in which this call did not see ends its wait. */
        private final String signInSeen;

        Use(ToolSource source, Call call, Deadline deadline) {
            this.source = source;
            this.call = call;
            this.journal = call.journal();
            this.deadline = deadline;
            this.signInSeen = Optional.ofNullable(personOf(call))
                    .filter(person -> isPersonal(source))
                    .flatMap(person -> accounts.latestSignIn(source, person))
                    .map(UUID::toString)
                    .orElse("");
        }

        private Seen look(@Nullable String refused) {
            return see(source, personOf(call), refused, server -> server.listing(deadline.remaining()));
        }

        Tool.Result connect() {
            Seen seen = look(null);
            return obstacleIn(seen).orElseGet(() -> Tool.Result.of(Wording.of("connect.done", source.name())));
        }

        Tool.Result run(String name, ToolInvocation invocation, Map<String, Object> arguments) {

            String refused = null;
            while (true) {
                Seen seen = look(refused);
                Optional<Tool.Result> obstacle = obstacleIn(seen);
                Optional<Tool> tool = seen.listing().tools().stream()
                        .filter(listed -> listed.name().equals(name))
                        .findFirst();
                if (obstacle.isPresent() || tool.isEmpty()) {
                    return obstacle.orElseGet(this::unreachable);
                }
                markAsPersonal();
                Tool.Result result = tool.get().action().run(invocation, arguments, deadline);
                Challenge challenge = result.challenge();
                if (challenge == null) {
                    return result;
                }
                if (challenge.moreScopes() || refused != null) {
                    return signIn(seen.tokens(), challenge);
                }
                refused = requireNonNull(seen.tokens()).access();
            }
        }

        private Optional<Tool.Result> obstacleIn(Seen seen) {
            Challenge challenge = challengeIn(seen.listing());
            if (challenge == null && seen.listing().trouble() != null) {
                return Optional.of(unreachable());
            }
            return challenge != null || seen.tokens() == null
                    ? Optional.of(signIn(seen.tokens(), challenge))
                    : Optional.empty();
        }

        private Tool.Result unreachable() {
            return Tool.Result.failure(Wording.of("call.unreachable", source.name()));
        }

        /** It commits before anything is fetched. */
        private void markAsPersonal() {
            String key = "account " + source.name();
            if (isPersonal(source) && journal.step(key).isEmpty()) {
                String person = requireNonNull(personOf(call));
                journal.save(call.newStep(key, Step.Kind.ACCOUNT, source.name(), person)
                        .done(""));
            }
        }

        private Tool.Result signIn(@Nullable Tokens held, @Nullable Challenge challenge) {
            List<String> scopes = challenge != null && challenge.moreScopes() ? challenge.scopes() : List.of();
            if (held != null && challenge != null && challenge.moreScopes() && !challenge.asksBeyond(held.scopes())) {
                return stopped(challenge, Wording.of("call.account-too-weak", source.name()));
            }
            if (!isPersonal(source)) {
                accounts.want(source, scopes);
                return stopped(challenge, Wording.of("call.no-shared-account", source.name()));
            }
            if (personOf(call) == null) {
                return stopped(challenge, Wording.of("call.account-of-nobody", source.name()));
            }
            Requester requester = call.requester().orElseThrow();
            for (int round = 1; round <= MOST_SIGN_INS; round++) {
                String key = signInKey(source, round);
                Step step = journal.step(key)
                        .orElseGet(() -> call.newStep(key, Step.Kind.SIGN_IN, source.name(), String.join(" ", scopes))
                                .with(Step.Status.WAITING, signInSeen));
                if (step.status() == Step.Status.WAITING) {
                    journal.note(step);
                    return Tool.Result.waitingFor(Answer.Waiting.FOR_APPROVAL);
                }
                if (step.status() != Step.Status.DONE) {
                    return stopped(challenge, Wording.of("call.account-declined", requester.name(), source.name()));
                }
            }
            return stopped(challenge, Wording.of("call.account-too-weak", source.name()));
        }
    }

    private static Tool.Result stopped(@Nullable Challenge challenge, String why) {
        return Tool.Result.challenged(why, challenge == null ? new Challenge(false, null, List.of()) : challenge);
    }
}
