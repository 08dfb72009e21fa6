package dev.plenum.identity;

import dev.plenum.core.EvmAddress;
import dev.plenum.core.Refusal;
import dev.plenum.identity.signin.SignInProperties;
import dev.plenum.identity.signin.SignInStore;
import dev.plenum.identity.signin.SignIns;
import dev.plenum.team.Secret;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Which user a Slack account belongs to. Slack must have vouched for every account id that is passed here. */
@ApplicationScoped
@Transactional
public class SlackAccounts {
    /** @param command to be typed in Slack, by the account that is to be linked */
    public record Code(String command, long expiresInSeconds) {}

    public record Login(String user, SignIns.Link link) {}

    private final OutsideIdentities identities;
    private final SignIns signIns;
    private final SignInStore store;
    private final SignInProperties properties;
    private final Users users;
    private final AuditLog audit;

    SlackAccounts(
            OutsideIdentities identities,
            SignIns signIns,
            SignInStore store,
            SignInProperties properties,
            Users users,
            AuditLog audit) {
        this.identities = identities;
        this.signIns = signIns;
        this.store = store;
        this.properties = properties;
        this.users = users;
        this.audit = audit;
    }

    /** Refuses the account of a disabled user. */
    public Caller caller(String account) {
        return identities.find(OutsideIdentity.inSlack(account)).orElseGet(() -> new Caller.SlackPerson(account));
    }

    /** The accounts at which the author of that {@link Caller#id() id} is notified. A disabled user has none. */
    public List<String> accountsOf(String authorId) {
        String name = StringUtils.substringAfter(authorId, ':');
        if (authorId.startsWith(Caller.SlackPerson.PREFIX)) {
            return List.of(name);
        }
        return EvmAddress.parse(name)
                .map(wallet -> identities.userOf(OutsideIdentity.of(wallet)))
                .orElse(Optional.of(name))
                .filter(user -> users.active(user).isPresent())
                .map(identities::slackIdsOf)
                .orElse(List.of());
    }

    /** Someone new becomes a member. */
    public Login login(String account, String nameInSlack) {
        Caller user = identities.findOrEnrol(OutsideIdentity.inSlack(account), nameInSlack);
        return new Login(user.name(), signIns.newLink(user));
    }

    /** Only ever for the caller. It goes from Plenum to Slack, so that nobody gains a user's rights by sending them a code. */
    public Code newCode(Caller caller) {
        Duration lifetime = properties.linkLifetime();
        Secret code = store.add(SignInStore.Kind.SLACK_CODE, SignIns.person(caller), lifetime);
        return new Code("/plenum login " + code.reveal(), lifetime.toSeconds());
    }

    /** Gives the user's name. The account leaves any user that it had, unless that one is disabled. */
    public String link(String account, boolean isGuest, String code) {
        Caller before = caller(account);
        Caller user = store.redeem(SignInStore.Kind.SLACK_CODE, code)
                .flatMap(users::active)
                .orElseThrow(
                        () -> Refusal.invalid("This code is wrong, was already used, or has expired. Get a new one."));
        if (isGuest && users.enrolledThemselves(user.name())) {
            throw Refusal.forbidden("A guest can be linked only to a user that an operator has made.");
        }
        identities.link(OutsideIdentity.inSlack(account), user.name());
        audit.add(
                user,
                AuditLog.Action.SLACK_ACCOUNT_TIED,
                user.name(),
                account + (before.hasUser() ? ", which was " + before.name() + "'s" : ""));
        return user.name();
    }

    /** Frees all of the caller's Slack accounts. */
    public void unlink(Caller caller) {
        for (String account : identities.slackIdsOf(SignIns.person(caller))) {
            identities.unlink(OutsideIdentity.inSlack(account));
            audit.add(caller, AuditLog.Action.SLACK_ACCOUNT_UNTIED, caller.name(), account);
        }
    }
}
