package dev.plenum.access;

import dev.plenum.access.AuditLog.Action;
import dev.plenum.conversation.Refusal;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.EntityManager;
import jakarta.transaction.Transactional;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Ties people whom a provider vouches for to users. Never by name or address, which anyone can choose. */
@ApplicationScoped
@Transactional
public class OutsideIdentities {
    private static final int LONGEST_STEM = 56;

    private final EntityManager entities;
    private final Users users;
    private final SignIns signIns;
    private final AuditLog audit;

    OutsideIdentities(EntityManager entities, Users users, SignIns signIns, AuditLog audit) {
        this.entities = entities;
        this.users = users;
        this.signIns = signIns;
        this.audit = audit;
    }

    /** Someone new becomes a member, under a free name like the one that they have there. */
    public SignIns.Session signIn(OutsideIdentity identity, String nameThere) {
        OutsideIdentityRow known = entities.find(OutsideIdentityRow.class, identity);
        return users.active(known == null ? enrol(identity, nameThere) : known.userName)
                .map(signIns::open)
                .orElseThrow(() -> Refusal.forbidden("Your account is disabled. Ask an operator to enable it."));
    }

    List<String> slackIdsOf(String user) {
        return entities.createQuery(
                        "select id.subject from OutsideIdentityRow where id.issuer = ?1 and userName = ?2",
                        String.class)
                .setParameter(1, OutsideIdentity.SLACK)
                .setParameter(2, user)
                .getResultList();
    }

    private String enrol(OutsideIdentity identity, String nameThere) {
        String stem = usable(nameThere);
        String name = stem;
        for (int number = 2; !users.add(name, false); number++) {
            name = stem + " " + number;
        }
        OutsideIdentityRow row = new OutsideIdentityRow();
        row.id = identity;
        row.userName = name;
        entities.persist(row);
        audit.add(new Caller.Member(name), Action.USER_CREATED, name, "member, through " + identity.issuer());
        return name;
    }

    private static String usable(String name) {
        String plain = name.replaceAll("[^\\p{L}\\p{M}\\p{N}.'_@+-]+", " ").strip();
        String stem = StringUtils.left(plain, LONGEST_STEM).strip();
        return UserAccess.NAME.matcher(stem).matches() ? stem : "member";
    }
}
