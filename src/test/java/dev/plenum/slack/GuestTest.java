package dev.plenum.slack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.app.admin.UserChanges;
import dev.plenum.core.EnsName;
import dev.plenum.identity.Caller;
import dev.plenum.identity.Users;
import dev.plenum.platform.sql.Sql;
import dev.plenum.testing.FakeSlack;
import dev.plenum.testing.FakeSlackApi;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class GuestTest extends CommandScene {
    @Inject
    Users stored;

    @Inject
    UserChanges changes;

    @Inject
    Sql sql;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void a_guest_gets_no_user_and_learns_of_no_agent_outside_the_channel(boolean ofOneChannel) {
        connect(Transport.SOCKET);
        apply(
                "channels: [{id: %s, agents: [%s], settings: {processing.agent_managers: anyone}}]",
                channel.id(), lead.name());
        slack.makeGuest(alice, ofOneChannel);
        String almost = "x" + fraud.name();

        assertThat(List.of("login", "add " + almost, "remove " + almost, "unpair " + almost, "pair " + almost))
                .allSatisfy(command -> assertThat(says(alice, command)).startsWith(Sentences.of("guest")));
        assertThat(accounts.caller(alice).hasUser()).isFalse();
        assertThat(says(alice, "list")).contains(lead.name()).doesNotContain("Not in this channel");
        assertThat(says(dana, "list")).contains("Not in this channel");
    }

    @Test
    void a_guest_is_linked_only_to_a_user_that_an_operator_made() {
        connect(Transport.SOCKET);
        slack.makeGuest(alice, false);
        says(dana, "login");

        assertThat(says(alice, codeOf(accounts.caller(dana)))).startsWith("A guest can be linked only");

        Caller user = linked(alice, false);
        assertThat(says(alice, "login")).contains("as " + user.name() + ".");
    }

    @Test
    void a_member_who_becomes_a_guest_loses_their_user_until_an_operator_enables_it() {
        connect(Transport.SOCKET);
        says(dana, "login");
        Caller user = accounts.caller(dana);
        apply("agents: [{name: %s, owner: %s}]", claims.name(), user.name());
        slack.makeGuest(dana, true);

        assertThat(says(dana, "login")).startsWith(Sentences.of("guest"));
        assertThat(stored.exists(user.name())).isFalse();
        assertThat(directory
                        .current()
                        .agent(new EnsName(claims.name()))
                        .orElseThrow()
                        .owner())
                .isEqualTo("admin");

        changes.enable(ADMIN, user.name());
        says(dana, codeOf(user));
        assertThat(says(dana, "login")).contains("as " + user.name() + ".");
    }

    @Test
    void the_home_tab_shows_nothing_to_an_outsider_or_when_slack_does_not_say() throws InterruptedException {
        connect(Transport.SOCKET);
        String olga = slack.newOutsider("Olga");
        slack.controls().enter(olga, channel);
        slack.controls().enter(alice, channel);

        assertThat(slack.controls().openHome(olga))
                .contains(Sentences.of("outsider"))
                .noneMatch(block -> block.contains(lead.name()));
        slack.api().next("users.info", FakeSlackApi.refuses("internal_error"));
        assertThat(slack.controls().openHome(alice)).noneMatch(block -> block.contains(lead.name()));
        assertThat(slack.controls().openHome(alice)).anyMatch(block -> block.contains(lead.name()));
    }

    @Test
    void the_upgrade_finds_the_account_that_made_each_user_even_if_it_was_unlinked() throws IOException {
        connect(Transport.SOCKET);
        String robin = slack.newPerson("Robin");
        String invited = slack.newPerson("Ivy");
        List<String> made = List.of(alice, dana, robin).stream()
                .map(account ->
                        accounts.login(account, "enrolled" + FakeSlack.serial()).user())
                .toList();
        accounts.unlink(accounts.caller(dana));
        linked(robin, false);
        linked(invited, false);
        String migration = Files.readString(Path.of("src/main/resources/db/migration/V81__enrolled_from_slack.sql"));

        sql.change("update users set enrolled_by = null");
        sql.change(migration.substring(migration.indexOf("update users")));

        assertThat(List.of(alice, dana, robin)).flatMap(stored::enrolledBy).containsExactlyElementsOf(made);
        assertThat(stored.enrolledBy(invited)).isEmpty();
    }
}
