package dev.plenum.team;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.core.Role;
import dev.plenum.team.file.Desk;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RestartTest {
    private static final String LEAD = "lead.acme.137.6022.eth";
    private static final String FILE = """
            models:
              main: {provider: openai, model: small, api_key: "${KEY}"}
            agents:
              - {name: a.eth, role: expert, model: main, knowledge: [docs], templates: {expert-system: Be brief.}}
              - {name: b.eth, endpoint: {url: "http://b/r", protocol: responses, api_key: "${KEY}"}}
            """;

    private Desk desk;

    @BeforeEach
    void sitDown(@TempDir Path folder) {
        desk = new Desk(folder);
        desk.environment.put("KEY", "first");
        desk.write("docs/hail.md", "# Hail\r\nCovered.");
        desk.write("docs/.hidden.md", "Skipped");
    }

    @Test
    void an_unchanged_file_undoes_no_edit_even_when_a_key_or_a_document_has_changed() {
        desk.startWith(FILE);
        desk.upload("{models: {main: {model: large}}, agents: [{name: a.eth, role: clone}]}");
        desk.environment.put("KEY", "second");
        desk.write("docs/hail.md", "# Hail\r\nNot covered.");

        desk.startWith(FILE);

        assertThat(desk.model("main").model()).isEqualTo("large");
        assertThat(desk.agent("a.eth").role()).isEqualTo(Role.CLONE);
        assertThat(desk.team.newTemplates).isEmpty();
        assertThat(desk.model("main").apiKey().reveal()).isEqualTo("second");
        assertThat(desk.agent("b.eth").endpoint().apiKey().reveal()).isEqualTo("second");
        assertThat(desk.newDocuments("a.eth"))
                .containsExactly(Document.of("docs/hail.md", "# Hail\r\nNot covered.".getBytes(UTF_8)));
    }

    @Test
    void a_key_set_since_outlives_a_restart() {
        desk.startWith(FILE);
        desk.upload("models: {main: {api_key: edited}}");

        desk.startWith(FILE);

        assertThat(desk.model("main").apiKey().reveal()).isEqualTo("edited");
    }

    @Test
    void a_rotated_key_is_not_sent_to_an_address_set_since() {
        desk.startWith(FILE);
        desk.upload("models: {main: {base_url: 'http://elsewhere'}}");
        desk.environment.put("KEY", "second");

        desk.startWith(FILE);

        assertThat(desk.model("main").apiKey()).isNull();
    }

    @Test
    void an_edited_file_is_applied_whole_but_for_the_templates_of_an_agent_given_away() {
        desk.startWith(FILE);
        desk.upload("agents: [{name: a.eth, role: clone, owner: dana}]");

        assertThat(desk.startWith(FILE + "# edited").toString()).contains("belongs to someone else");

        assertThat(desk.agent("a.eth").role()).isEqualTo(Role.EXPERT);
        assertThat(desk.agent("a.eth").owner()).isEqualTo("dana");
        assertThat(desk.team.newTemplates).isEmpty();
    }

    @Test
    void the_example_team_follows_the_keys_in_the_environment() {
        assertThat(desk.startWithNoFile()).isEmpty();
        assertThat(desk.agent(LEAD).model()).isNull();

        desk.environment.put("GEMINI_API_KEY", "g");
        desk.environment.put("ANTHROPIC_API_KEY", "a");
        assertThat(desk.startWithNoFile().orElseThrow().choice()).contains("ANTHROPIC_API_KEY");
        assertThat(desk.agent(LEAD).model().apiKey().reveal()).isEqualTo("a");

        desk.environment.clear();
        desk.startWithNoFile();
        assertThat(desk.agent(LEAD).model()).isNull();
        assertThat(desk.team.models).isEmpty();
    }

    @Test
    void the_example_model_stays_while_a_stage_runs_on_it() {
        desk.environment.put("OPENAI_API_KEY", "o");
        desk.startWithNoFile();
        desk.upload("agents: [{name: claims.acme.137.6022.eth, stage_models: {grader: example}}]");
        desk.environment.clear();

        desk.startWithNoFile();

        assertThat(desk.team.models).containsOnlyKeys("example");
    }

    @Test
    void an_example_agent_keeps_the_model_that_an_operator_gave_it() {
        desk.startWithNoFile();
        desk.upload("{models: {own: {provider: ollama, model: x}}, agents: [{name: " + LEAD + ", model: own}]}");
        desk.environment.put("OPENAI_API_KEY", "o");

        desk.startWithNoFile();

        assertThat(desk.agent(LEAD).model().name()).isEqualTo("own");
        assertThat(desk.agent("claims.acme.137.6022.eth").model().name()).isEqualTo("example");
    }

    @Test
    void a_database_with_a_team_gets_no_example() {
        desk.upload("agents: [{name: a.eth}]");
        desk.environment.put("OPENAI_API_KEY", "o");

        assertThat(desk.startWithNoFile()).isEmpty();

        assertThat(desk.team.agents).hasSize(1);
        assertThat(desk.team.models).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"0.0.0.0,http://127.0.0.1:11434", "gpu:9000,http://gpu:9000", "https://gpu,https://gpu"})
    void ollama_host_may_be_written_as_ollama_itself_takes_it(String host, String url) {
        desk.environment.put("OLLAMA_HOST", host);

        desk.startWithNoFile();

        assertThat(desk.model("example").baseUrl()).hasToString(url);
    }
}
