package dev.plenum.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plenum.conversation.EnsName;
import dev.plenum.conversation.Refusal;
import dev.plenum.team.Directory;
import dev.plenum.team.Secret;
import dev.plenum.team.Team;
import dev.plenum.team.TeamChanged;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.transaction.Transactional;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.time.Clock;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Bearer tokens. Only their hashes are stored, so each is shown once, when it is issued. */
@ApplicationScoped
class Tokens implements PanacheRepositoryBase<TokenRow, String> {

    private static final int RANDOM_BYTES = 32;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Users users;
    private final Directory directory;
    private final Clock clock;

    Tokens(Users users, Directory directory, Clock clock) {
        this.users = users;
        this.directory = directory;
        this.clock = clock;
    }

    @Transactional
    Optional<Caller> identify(String token) {
        return findByIdOptional(hash(token))
                .flatMap(row -> row.agent == null
                        ? users.active(row.userName)
                        : Optional.of(new Caller.AgentItself(new EnsName(row.agent))));
    }

    Secret issueToUser(String user) {
        return issue(user, null);
    }

    /** An agent has one token, so this ends any earlier one. */
    Secret issueToAgent(EnsName agent, String owner) {
        revoke(agent);
        return issue(owner, agent.value());
    }

    boolean revoke(EnsName agent) {
        return delete("agent", agent.value()) > 0;
    }

    boolean isIssued(EnsName agent) {
        return count("agent", agent.value()) > 0;
    }

    void revokeAllOf(String user) {
        delete("userName", user);
    }

    /** Makes this the user's only token, and tells whether it is new. */
    boolean replace(String user, String token) {
        String hash = hash(token);
        delete("userName = ?1 and agent is null and hash <> ?2", user, hash);
        TokenRow known = findById(hash);
        if (known == null) {
            store(hash, user, null);
        } else if (known.agent != null || !known.userName.equals(user)) {
            throw Refusal.invalid("The token given for " + user + " is already someone else's. Choose another.");
        }
        return known == null;
    }

    // The former owner has seen the token, so it ends with a transfer, be it by request or by team file.
    void revokeAfterTransfers(@Observes TeamChanged change) {
        List<TokenRow> issued = list("agent is not null");
        if (!issued.isEmpty()) {
            Team team = directory.current();
            issued.stream().filter(row -> !isFromCurrentOwner(row, team)).forEach(this::delete);
        }
    }

    private static boolean isFromCurrentOwner(TokenRow row, Team team) {
        return row.agent != null
                && team.agent(new EnsName(row.agent))
                        .filter(agent -> agent.owner().equals(row.userName))
                        .isPresent();
    }

    static String randomText() {
        byte[] bytes = new byte[RANDOM_BYTES];
        RANDOM.nextBytes(bytes);
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }

    private Secret issue(String user, @Nullable String agent) {
        String token = "plenum_" + randomText();
        store(hash(token), user, agent);
        return new Secret(token);
    }

    private void store(String hash, String user, @Nullable String agent) {
        TokenRow row = new TokenRow();
        row.hash = hash;
        row.userName = user;
        row.agent = agent;
        row.createdAt = clock.instant();
        persist(row);
    }

    private static String hash(String token) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(token.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM has SHA-256", e);
        }
    }
}
