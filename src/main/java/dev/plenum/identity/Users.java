package dev.plenum.identity;

import dev.plenum.core.EnsName;
import dev.plenum.core.EvmAddress;
import dev.plenum.platform.sql.Sql;
import dev.plenum.team.edit.Owners;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.Clock;
import java.util.List;
import java.util.Optional;

/** The stored accounts. */
@ApplicationScoped
public class Users implements PanacheRepositoryBase<UserRow, String>, Owners {

    private final Sql sql;
    private final WalletHolders holders;
    private final Clock clock;

    Users(Sql sql, WalletHolders holders, Clock clock) {
        this.sql = sql;
        this.holders = holders;
        this.clock = clock;
    }

    @Override
    @Transactional
    public boolean exists(String user) {
        return user.indexOf('\0') < 0 && active(user).isPresent();
    }

    @Override
    public void requireWallets() {
        holders.requireWallets();
    }

    @Override
    @Transactional
    public boolean holdsWalletOf(String user, EnsName agent, EvmAddress owner) {
        return active(user).filter(caller -> caller.owns(agent, owner.value())).isPresent();
    }

    /** Empty for a user who is disabled. */
    public Optional<Caller> active(String name) {
        return named(name).filter(user -> !user.disabled()).map(user -> user.caller(holders.of(name)));
    }

    public Optional<User> named(String name) {
        return findByIdOptional(name).map(UserRow::toUser);
    }

    public User setOperator(String name, boolean operator) {
        UserRow row = findById(name);
        row.operator = operator;
        if (operator) {
            row.enrolledBy = null;
        }
        return row.toUser();
    }

    public User setDisabled(String name, boolean disabled) {
        UserRow row = findById(name);
        row.disabled = disabled;
        if (!disabled) {
            row.enrolledBy = null;
        }
        return row.toUser();
    }

    /** The users that this Slack account made by signing in, and that are not disabled. */
    @Transactional
    public List<String> enrolledBy(String account) {
        return list("enrolledBy = ?1 and disabled = false", account).stream()
                .map(row -> row.name)
                .toList();
    }

    /** The Slack accounts that made a user who can get in without Slack: by a sign-in, a token or a wallet. */
    @Transactional
    public List<String> enrollersWithAccess() {
        return getEntityManager()
                .createQuery("""
                select distinct u.enrolledBy from UserRow u where u.enrolledBy is not null and u.disabled = false
                   and (u.name in (select s.userName from SignInRow s where s.expiresAt > ?1)
                        or u.name in (select t.userName from TokenRow t)
                        or u.name in (select i.userName from OutsideIdentityRow i where i.id.issuer <> ?2))""", String.class)
                .setParameter(1, clock.instant())
                .setParameter(2, OutsideIdentity.SLACK)
                .getResultList();
    }

    boolean enrolledThemselves(String name) {
        return findById(name).enrolledBy != null;
    }

    void setEnrolledBy(String name, String account) {
        findById(name).enrolledBy = account;
    }

    /** False when the name is taken, in any letter case, even by a transaction that runs at the same time. */
    boolean add(String name, boolean operator) {
        return sql.change("insert into users values (?, ?, ?) on conflict do nothing", name, operator, clock.instant())
                > 0;
    }

    List<User> after(String name, int limit) {
        return find("name > ?1 order by name", name).range(0, limit - 1).list().stream()
                .map(UserRow::toUser)
                .toList();
    }
}
