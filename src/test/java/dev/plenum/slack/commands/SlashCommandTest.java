package dev.plenum.slack.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plenum.app.admin.UserChanges;
import dev.plenum.app.conversations.Search;
import dev.plenum.app.conversations.SearchAccess;
import dev.plenum.app.conversations.TranscriptAccess;
import dev.plenum.core.Paging;
import dev.plenum.core.Refusal;
import dev.plenum.identity.Caller;
import dev.plenum.identity.signin.SignIns;
import dev.plenum.slack.CommandScene;
import dev.plenum.slack.Sentences;
import dev.plenum.testing.FakeSlack;
import dev.plenum.testing.FakeSlackApi;
import dev.plenum.testing.FakeSlackControls;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@QuarkusTest
class SlashCommandTest extends CommandScene {
    @Inject
    SignIns signIns;

    @Inject
    UserChanges userChanges;

    @Inject
    TranscriptAccess reading;

    @Inject
    SearchAccess searching;

    @ParameterizedTest
    @EnumSource
    void an_operator_staffs_a_new_channel_which_then_answers(Transport transport) {
        connect(transport);
        Caller operator = linked(alice, true);
        channel = slack.newChannel();

        assertThat(says(alice, "list")).startsWith("This channel has no agents.");
        assertThat(says(alice, "add " + claims.name()))
                .startsWith("Added `" + claims.name() + "` to this channel.")
                .contains("facilitator");
        assertThat(lastAudited())
                .isEqualTo("%s channel_created %s added %s, from Slack"
                        .formatted(operator.id(), channel.id(), claims.name()));
        assertThat(says(alice, " ADD `" + lead.name() + "`,  " + claims.name()))
                .isEqualTo("Added `%s` to this channel.\nAlready in this channel: `%s`."
                        .formatted(lead.name(), claims.name()));
        assertThat(says(alice, "list"))
                .contains("• `" + lead.name() + "`, facilitator", "• `" + claims.name() + "`, expert");

        lead.willSay("Which policy?");
        assertThat(channel.postsIn(aliceAsks("Hail?"))).containsExactly(said(lead, "Which policy?"));
        assertThat(says(alice, "remove " + claims.name() + " " + lead.name())).startsWith("Removed");
        assertThat(agentsIn(channel)).isEmpty();
    }

    @Test
    void who_may_add_and_remove_follows_the_channels_setting() {
        connect(Transport.SOCKET);
        Caller owner = linked(dana, false);
        apply("agents: [{name: %s, owner: %s}]", claims.name(), owner.name());

        assertThat(says(alice, "remove " + claims.name()))
                .contains("Only operators and its owner", "not linked to a Plenum user");
        assertThat(says(dana, "remove " + claims.name() + " " + fraud.name()))
                .startsWith("Only operators and its owner, admin");
        assertThat(agentsIn(channel)).contains(claims.name(), fraud.name());
        assertThat(says(dana, "remove " + claims.name())).startsWith("Removed");

        apply("channels: [{id: %s, settings: {processing.agent_managers: Operators}}]", channel.id());
        assertThat(says(dana, "add " + claims.name())).startsWith("Only operators can");

        apply("channels: [{id: %s, settings: {processing.agent_managers: anyone}}]", channel.id());
        assertThat(says(alice, "add " + claims.name())).startsWith("Added");
        assertThat(lastAudited()).startsWith("slack:" + alice + " channel_changed");
        assertThatThrownBy(() -> administration.changeSettings(ADMIN, Map.of("processing.agent_managers", "all")))
                .hasMessageContaining("operators, owners or anyone");
    }

    @Test
    void a_mistake_gets_a_suggestion_and_its_text_stays_text() {
        connect(Transport.HTTP);
        linked(alice, true);

        assertThat(says(alice, "remove claims"))
                .isEqualTo("No agent is named claims. The nearest name is " + claims.name() + ".");
        assertThat(says(alice, "add " + fraud.name().replace("fraud", "fruad"))).endsWith(fraud.name() + ".");
        assertThat(says(alice, "add <!channel>é%s")).startsWith("No agent is named &lt;!channel&gt;é%s.");
        assertThat(says(alice, "lsit")).contains("Did you mean `/plenum list`?");
        assertThat(says(alice, "<!here>")).contains("&lt;!here&gt;");
        assertThat(says(alice, "add")).startsWith("Write it like this:\n`/plenum add NAME`");
        assertThat(says(alice, ""))
                .isEqualTo(says(alice, "help"))
                .contains("add", "remove", "list", "status", "pair", "unpair", "login");
        assertThat(slack.controls().command(slack.channel("D0FAKE"), alice, "add " + lead.name()))
                .startsWith("Agents work in channels.");
        assertThat(slack.controls().command(slack.controls().create("new"), alice, "status"))
                .contains("`/invite @plenum`");
    }

    @Test
    void only_its_owner_pairs_a_human_agent_and_its_person_can_leave() {
        connect(Transport.SOCKET);
        String boss = slack.newPerson("Boss");
        linked(boss, true);
        Caller owner = linked(dana, false);
        apply("agents: [{name: %s, owner: %s}]", danaAgent, owner.name());
        String pair = "pair @" + alice + " " + danaAgent;

        assertThat(says(boss, pair)).startsWith("Only the owner of " + danaAgent);
        assertThat(says(alice, "unpair " + danaAgent)).startsWith("Only its person");
        assertThat(says(dana, "pair @" + alice + " " + claims.name())).startsWith("Only a human agent");
        assertThat(says(dana, "pair @" + slack.newOutsider("Olga") + " " + danaAgent))
                .startsWith("Only a person of this");
        assertThat(says(dana, pair)).startsWith("<@" + alice + "> now writes as");
        assertThat(lastAudited()).endsWith(danaAgent + " paired with " + alice);
        aliceAsks("Hail?");
        assertThat(transcript()).startsWith(danaAgent + ": Hail?");

        assertThat(says(alice, "unpair")).isEqualTo("Unpaired `" + danaAgent + "`.");
        assertThat(says(dana, "unpair " + danaAgent)).isEqualTo("There was nothing to unpair.");
    }

    @Test
    void login_makes_a_member_once_who_then_reads_what_they_wrote() {
        connect(Transport.SOCKET);
        String person = slack.newPerson("Robin " + FakeSlack.serial());
        channel.post(person, "Is sleet covered?");
        idle.runUntilIdle();

        String code = says(person, "login").replaceFirst("(?s).*code=([\\w-]+)\\|.*", "$1");
        Caller member = new Caller.Member(signIns.byLink(code).orElseThrow().user());

        assertThat(signIns.byLink(code)).isEmpty();
        assertThat(says(person, "login")).contains("as " + member.name() + ".");
        assertThat(says(person, "status")).endsWith("In Plenum you are " + member.name() + ", a member.");
        assertThat(reading.read(member, conversation().id()).whole()).isTrue();
        assertThat(searching
                        .list(member, Search.of("sleet", channel.id(), null, null, null), Paging.parse(null, null))
                        .items())
                .singleElement()
                .satisfies(found -> assertThat(found.opening().text()).isEqualTo("Is sleet covered?"));

        accounts.unlink(member);
        assertThatThrownBy(() -> reading.read(member, conversation().id())).isInstanceOf(Refusal.class);
    }

    @Test
    void a_code_ties_one_account_in_time_and_is_no_way_back_for_a_disabled_user() {
        connect(Transport.SOCKET);
        says(alice, "login");
        Caller user = linked(alice, false);
        String used = codeOf(user);
        String late = codeOf(user);
        says(alice, used);

        assertThat(says(dana, used)).startsWith("This code is wrong");
        assertThat(signIns.byLink(late.substring("login ".length()))).isEmpty();
        secondsPass(16 * 60);
        assertThat(says(dana, late)).startsWith("This code is wrong");

        userChanges.disable(ADMIN, user.name(), null);
        assertThat(List.of(says(alice, "login"), says(alice, "list"), says(alice, codeOf(ADMIN))))
                .allMatch(answer -> answer.startsWith("Your account is disabled."));
    }

    @Test
    void someone_from_another_organisation_can_run_nothing() {
        connect(Transport.SOCKET);
        apply(
                "channels: [{id: %s, slack_connect: allow, settings: {processing.agent_managers: anyone}}]",
                channel.id());
        lead.willSay("Which policy?");
        String olga = slack.newOutsider("Olga");
        String thread = aliceAsks("Hail?");

        assertThat(List.of(
                        says(olga, "login"),
                        says(olga, "remove " + claims.name()),
                        slack.controls().shortcut("stop", channel, thread, olga)))
                .containsOnly(Sentences.of("outsider"));
        assertThat(conversation().isOpen()).isTrue();
        assertThat(agentsIn(channel)).contains(claims.name());
    }

    @ParameterizedTest
    @EnumSource
    void a_slow_answer_follows_the_acknowledgement(Transport transport) {
        connect(transport);
        CompletableFuture<Void> release = new CompletableFuture<>();
        slack.api().next("users.info", FakeSlackApi.waitsFor(release), FakeSlackApi.refuses("internal_error"));

        FakeSlackControls.Answer answer = slack.controls().startCommand(channel, alice, "list");
        release.complete(null);

        assertThat(answer.atOnce()).isEmpty();
        assertThat(answer.text()).contains(lead.name());
        assertThat(says(alice, "login")).startsWith("Nothing was done");
        assertThat(slack.controls().startCommand(channel, alice, "help").atOnce())
                .contains("/plenum add");
    }
}
