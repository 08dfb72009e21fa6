package dev.plenum.team.edit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.plenum.core.ChannelId;
import dev.plenum.core.EnsName;
import dev.plenum.core.Refusal;
import dev.plenum.knowledge.Indexer;
import dev.plenum.platform.sql.Sql;
import dev.plenum.prompt.Persona;
import dev.plenum.team.Agent;
import dev.plenum.team.Channel;
import dev.plenum.team.Team;
import dev.plenum.team.TeamDirectory;
import dev.plenum.team.TemplateVersion;
import dev.plenum.team.file.TeamFiles;
import dev.plenum.team.settings.Setting;
import dev.plenum.team.settings.Settings;
import dev.plenum.template.TemplateKey;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class StoredTeamTest {
    private static final String TEAM = """
            models:
              ID: {provider: openai, model: small, base_url: "http://127.0.0.1:9/v1", api_key: key-ID,
                   headers: {X-Gate: gate-ID}, temperature: 0.2}
            agents:
              - {name: lead.ID.eth, role: facilitator, model: ID, persona: {role: Chair}}
              - name: claims.ID.eth
                attributes: {expertise: hail}
                endpoint: {url: "http://127.0.0.1:9/r?code=query-ID", protocol: responses, api_key: partner-ID}
                templates: {expert-system: Answer for ID.}
            channels:
              - {id: ID, apps: [A01], settings: {processing.human_wait: 1h}, agents: [lead.ID.eth, claims.ID.eth]}
            """;

    private final String id = "t" + UUID.randomUUID().toString().substring(0, 8);
    private final EnsName claims = new EnsName("claims." + id + ".eth");

    @Inject
    TeamFiles files;

    @Inject
    TeamDirectory directory;

    @Inject
    Templates templates;

    @Inject
    Indexer documents;

    @Inject
    TeamEditor editor;

    @Inject
    Settings settings;

    @Inject
    EntityManager database;

    @Inject
    Sql sql;

    @Test
    void an_empty_database_gets_the_example_team_with_its_documents() {
        Channel demo = directory.current().channel(new ChannelId("demo")).orElseThrow();

        assertThat(demo.roster().facilitator()).isPresent();
        assertThat(documents.statesOf(
                        demo.agent(new EnsName("policy.acme.137.6022.eth")).orElseThrow()))
                .isNotEmpty()
                .allSatisfy(document -> assertThat(document.path()).startsWith("docs/policy/"));
    }

    @Test
    void a_file_is_stored_whole_and_applying_it_again_changes_nothing() {
        assertThat(apply(TEAM).changed()).isTrue();
        Team first = directory.current();

        assertThat(apply(TEAM).changed()).isFalse();

        assertThat(directory.current()).isSameAs(first);
        Agent lead = channel().agents().get(0);
        assertThat(lead.persona()).isEqualTo(new Persona("Chair", "", "", ""));
        assertThat(lead.model().apiKey().reveal()).isEqualTo("key-" + id);
        assertThat(channel().timing().humanWait()).isEqualTo(Duration.ofHours(1));
        assertThat(override().number()).isEqualTo(1);
    }

    @Test
    void a_file_with_one_problem_stores_nothing() {
        assertThatThrownBy(() -> apply(TEAM + "  - {id: other-ID, agents: [nobody.eth]}\n"))
                .hasMessageStartingWith("line 12: agents: There is no agent");

        assertThat(directory.current().agent(claims)).isEmpty();
    }

    @Test
    void secrets_are_neither_stored_nor_exported_in_the_clear() {
        apply(TEAM);

        String rows = QuarkusTransaction.requiringNew()
                .call(() -> database.createNativeQuery(
                                "select cast(m as text) from models m union select cast(a as text) from agents a")
                        .getResultList()
                        .toString());

        assertThat(List.of(rows, files.export("admin")))
                .allSatisfy(text -> assertThat(text)
                        .contains(claims.value())
                        .doesNotContain("key-" + id, "gate-" + id, "partner-" + id, "query-" + id));
    }

    @Test
    void only_the_owner_exports_or_sets_templates_and_a_right_guess_looks_like_a_wrong_one() {
        apply(TEAM);
        editor.edit(team -> team.transfer(claims, "dana", user -> true));

        assertThat(files.export("dana")).contains("Answer for " + id);
        assertThat(files.export("admin")).doesNotContain("Answer for " + id);
        for (String guess : List.of("Answer for ID.", "Something else.")) {
            for (String owner : List.of("admin", "dana")) {
                String file = "agents: [{name: claims.ID.eth, owner: %s, templates: {expert-system: %s}}]";
                assertThatThrownBy(() -> apply(file.formatted(owner, guess)))
                        .isInstanceOfSatisfying(
                                Refusal.class,
                                refusal -> assertThat(refusal.kind()).isEqualTo(Refusal.Kind.FORBIDDEN));
            }
        }
    }

    @Test
    void a_file_that_hands_an_agent_over_can_be_applied_again_and_leaves_the_new_owners_templates_alone() {
        byte[] handover =
                ("agents: [{name: " + claims + ", owner: admin, templates: {expert-system: First.}}]").getBytes(UTF_8);
        files.apply(handover, "olga");
        templates.save(claims, TemplateKey.EXPERT_SYSTEM, "Second.", "admin");

        assertThat(files.apply(handover, "olga").changed()).isFalse();

        assertThat(override().content()).isEqualTo("Second.");
    }

    @Test
    void every_save_of_a_template_is_a_version_that_outlives_a_reset() {
        apply(TEAM);
        templates.reset(claims, TemplateKey.EXPERT_SYSTEM, "admin");
        assertThat(override()).isNull();

        templates.save(claims, TemplateKey.EXPERT_SYSTEM, "Be brief.", "admin");

        assertThat(override().number()).isEqualTo(3);
        assertThat(templates.version(claims, TemplateKey.EXPERT_SYSTEM, 1))
                .map(TemplateVersion::content)
                .contains("Answer for " + id + ".");
    }

    @Test
    void a_change_that_is_rolled_back_is_seen_only_inside_its_transaction() {
        QuarkusTransaction.begin();
        try {
            apply(TEAM);
            assertThat(directory.current().agent(claims)).isPresent();
        } finally {
            QuarkusTransaction.rollback();
        }

        assertThat(directory.current().agent(claims)).isEmpty();
    }

    @Test
    void an_edit_sees_a_mark_that_was_set_since_the_team_was_read() {
        directory.current();
        assertThat(editor.edit(team -> team.mark(id, "first"))).isFalse();

        editor.edit(team -> assertThat(team.marks).containsEntry(id, "first"));
    }

    @Test
    void a_transaction_that_holds_up_another_threads_load_still_gets_the_team() {
        long before = directory.current().revision();

        CompletableFuture<Team> other = QuarkusTransaction.requiringNew().call(() -> {
            sql.change("lock table team_marks");
            CompletableFuture.runAsync(
                            () -> sql.change("update team_revision set revision = revision + 1"),
                            task -> new Thread(task).start())
                    .join();
            CompletableFuture<Team> heldUp =
                    CompletableFuture.supplyAsync(directory::current, task -> new Thread(task).start());
            await().pollInSameThread()
                    .until(() ->
                            sql.finds("select from pg_locks where relation = 'team_marks'::regclass and not granted"));

            assertThat(directory.current().revision()).isGreaterThan(before);

            return heldUp;
        });

        assertThat(other.join().revision()).isGreaterThan(before);
    }

    @Test
    void a_file_applied_many_times_at_once_is_applied_once() {
        List<CompletableFuture<TeamFiles.Applied>> attempts = IntStream.range(0, 4)
                .mapToObj(n -> CompletableFuture.supplyAsync(() -> apply(TEAM), task -> new Thread(task).start()))
                .toList();

        assertThat(attempts.stream().map(CompletableFuture::join).filter(TeamFiles.Applied::changed))
                .hasSize(1);
    }

    @Test
    void slacks_purpose_describes_a_channel_that_has_no_description() {
        apply(TEAM);
        directory.describe(new ChannelId(id), "From Slack");
        assertThat(channel().description()).isEqualTo("From Slack");

        apply("channels: [{id: ID, description: Our own}]");

        assertThat(channel().description()).isEqualTo("Our own");
    }

    @Test
    void a_saved_setting_reaches_channels_until_it_is_removed() {
        String key = Setting.TURN_TIMEOUT.key();
        apply(TEAM);
        try {
            settings.update(Map.of(key, "2.5m"));

            assertThat(channel().timing().turnTimeout()).isEqualTo(Duration.ofSeconds(150));
            assertThat(settings.catalogue())
                    .contains(new Settings.Entry(Setting.TURN_TIMEOUT, 150, Settings.Source.SAVED));
        } finally {
            settings.update(Collections.singletonMap(key, null));
        }
        assertThat(settings.effective()).containsEntry(key, 120);
    }

    @Test
    void a_setting_that_would_break_a_channels_timers_is_refused() {
        String soft = Setting.CONVERSATION_FORCE_CONCLUDE_BY_FACILITATOR_AFTER.key();
        apply("channels: [{id: ID, settings: {processing.conversation_force_conclude_after: 700}}]");
        try {
            assertThatThrownBy(() -> settings.update(Map.of(soft, 700))).hasMessageContaining("must be greater than");

            assertThat(settings.effective()).containsEntry(soft, 300);
        } finally {
            apply("channels: [{id: ID, settings: {}}]");
        }
    }

    private TeamFiles.Applied apply(String yaml) {
        return files.apply(yaml.replace("ID", id).getBytes(UTF_8), "admin");
    }

    private Channel channel() {
        return directory.current().channel(new ChannelId(id)).orElseThrow();
    }

    private TemplateVersion override() {
        return directory.current().agent(claims).orElseThrow().overrides().get(TemplateKey.EXPERT_SYSTEM);
    }
}
