package dev.plenum.slack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.app.admin.Administration;
import dev.plenum.core.ChannelId;
import dev.plenum.core.Paging;
import dev.plenum.identity.AuditEntry;
import dev.plenum.identity.Caller;
import dev.plenum.identity.SlackAccounts;
import dev.plenum.identity.UserAccess;
import dev.plenum.team.TeamDirectory;
import dev.plenum.testing.FakeSlack;
import dev.plenum.testing.FakeSlackChannel;
import jakarta.inject.Inject;
import java.util.List;

/** A scene in which people also have Plenum users. */
public abstract class CommandScene extends SlackScene {
    public static final Caller ADMIN = new Caller.Operator("admin");

    @Inject
    public SlackAccounts accounts;

    @Inject
    UserAccess users;

    @Inject
    public Administration administration;

    @Inject
    TeamDirectory directory;

    public String says(String person, String command) {
        return slack.controls().command(channel, person, command);
    }

    /** Ties the person to a new user. */
    public Caller linked(String person, boolean operator) {
        String name = "user" + FakeSlack.serial();
        users.create(ADMIN, name, operator);
        Caller user = operator ? new Caller.Operator(name) : new Caller.Member(name);
        assertThat(says(person, codeOf(user))).contains("now belongs to the Plenum user " + name);
        return user;
    }

    public String codeOf(Caller user) {
        return accounts.newCode(user).command().substring("/plenum ".length());
    }

    public void apply(String yaml, Object... values) {
        teamFiles.apply(yaml.formatted(values).getBytes(UTF_8), "admin");
    }

    public List<String> agentsIn(FakeSlackChannel where) {
        return directory.current().channel(new ChannelId(where.id())).orElseThrow().agents().stream()
                .map(agent -> agent.name().value())
                .toList();
    }

    public String lastAudited() {
        AuditEntry entry =
                administration.auditLog(ADMIN, Paging.parse(null, null)).items().get(0);
        return String.join(" ", entry.actor(), entry.action(), entry.subject(), entry.detail());
    }
}
