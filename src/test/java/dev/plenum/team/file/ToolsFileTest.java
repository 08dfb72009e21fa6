package dev.plenum.team.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plenum.core.EnsName;
import dev.plenum.core.Json;
import dev.plenum.team.Abilities;
import dev.plenum.team.Model;
import dev.plenum.team.Secret;
import dev.plenum.team.ToolSource;
import dev.plenum.team.ToolSource.Auth;
import dev.plenum.team.store.AgentDefinition;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToolsFileTest {
    private static final String TEAM = """
            models:
              main: { provider: openai, model: small, tool_calls: none }
            mcp_servers:
              crm: { url: "https://crm.example/mcp", headers: { Authorization: "${CRM_AUTHORIZATION}" } }
              files: { command: node, args: [files.js, --port, 0], env: { ROOT: "${FILES_ROOT}" }, approval: required }
              wiki:
                url: https://wiki.example/mcp
                auth: per_user
                client_id: plenum
                client_secret: ${WIKI_CLIENT_SECRET}
                scopes: pages:read pages:write
                requesters: [dana, slack:U0123ABCD]
            function_tools:
              pay:
                description: Pays a claim
                url: https://pay.example/
                parameters: { type: object, properties: { euros: { type: number, minimum: 1 } }, required: [euros] }
            agents:
              - name: claims.acme.eth
                model: main
                tools: [crm, { name: pay, approval: required }]
                optional_tools: [files--read, { name: wiki, approval: none, requesters: ["@finance", "*"] }]
                requesters: [dana, slack:S0123ABCD]
                approvers: [dana]
                delegates_to: [fraud.acme.eth]
                memory: shared
              - { name: fraud.acme.eth, model: main, delegates_to: mentioned, memory: none }
            """;

    @TempDir
    Path folder;

    private Desk desk;

    @BeforeEach
    void sitDown() {
        desk = desk("first");
    }

    @Test
    void every_problem_has_its_line() {
        assertThat(desk.problemsIn("""
                mcp_servers:
                  crm: { url: "https://crm.example/mcp", approval: yes }
                  both: { url: "https://crm.example/mcp", command: node }
                  a--b: { url: "https://crm.example/mcp" }
                function_tools:
                  pay: { url: "https://pay.example/" }
                agents:
                  - name: claims.acme.eth
                    tools:
                      - crn--find
                    delegates_to: [claims.acme.eth]
                    memory: shard
                """))
                .satisfiesExactly(
                        problem -> assertThat(problem).startsWith("2: ").contains("required or none"),
                        problem -> assertThat(problem).startsWith("3: ").contains("not both"),
                        problem -> assertThat(problem).startsWith("4: ").contains("single -"),
                        problem -> assertThat(problem).startsWith("6: ").contains("needs a description"),
                        problem -> assertThat(problem).startsWith("10: ").contains("Did you mean crm?"),
                        problem -> assertThat(problem).startsWith("11: ").contains("itself"),
                        problem -> assertThat(problem).startsWith("12: ").contains("Did you mean shared?"));
    }

    @Test
    void a_requester_who_is_no_user_is_refused_wherever_the_list_stands() {
        desk.startWith(TEAM);

        for (String change : List.of(
                "mcp_servers: { crm: { url: 'https://crm.example/mcp', requesters: [U0123] } }",
                "agents: [{ name: claims.acme.eth, requesters: [U0123] }]",
                "agents: [{ name: claims.acme.eth, tools: [{ name: crm, requesters: [U0123] }] }]")) {
            assertThatThrownBy(() -> desk.upload(change)).hasMessageContaining("no user \"U0123\"");
        }
    }

    @Test
    void an_entry_that_an_earlier_version_stored_stays_unchecked_when_its_file_is_applied_again() {
        desk.startWith(TEAM);
        AgentDefinition claims = desk.team.agents.get(new EnsName("claims.acme.eth"));
        Abilities earlier = Json.read("""
                {"tools": [{"name": "crm", "approval": false}], "optionalTools": [], "approvers": [], "delegates": [],
                 "delegatesToMentioned": false, "memory": "channel"}""", Abilities.class);
        desk.team.agents.put(claims.name(), claims.withAbilities(earlier));

        desk.upload("agents: [{ name: claims.acme.eth, tools: [crm, wiki] }]");

        assertThat(desk.agent("claims.acme.eth").abilities().tools())
                .extracting(Abilities.Grant::destructive)
                .containsExactly(Abilities.Grant.Destructive.UNCHECKED, Abilities.Grant.Destructive.WAITS);
    }

    @Test
    void a_file_that_is_sent_cannot_name_a_program_or_change_a_stored_ones_arguments() {
        desk.startWith(TEAM);

        assertThatThrownBy(() -> desk.upload("mcp_servers: { other: { command: node } }"))
                .hasMessageContaining("only in a file on the server's disk");
        assertThatThrownBy(() -> desk.upload("mcp_servers: { files: { args: [other.js] } }"))
                .hasMessageContaining("needs a url or a command");
        assertThat(desk.team.toolSources.get("files").command()).containsExactly("node", "files.js", "--port", "0");
    }

    @Test
    void an_export_holds_no_secret_and_gives_the_same_tools_and_abilities() {
        desk.startWith(TEAM);
        String export = new TeamFileWriter(desk.team, agent -> agent.owner().equals("admin")).write();
        Desk other = desk("second");
        other.startWith(export);

        assertThat(export).doesNotContain("crm-key", "/srv/files", "wiki-key");
        assertThat(other.team.toolSources).isEqualTo(desk.team.toolSources).hasSize(4);
        assertThat(other.team.agents).isEqualTo(desk.team.agents);
        assertThat(other.model("main").toolCalls()).isEqualTo(Model.ToolCalls.NONE);
        assertThat(other.agent("fraud.acme.eth").abilities().delegatesToMentioned())
                .isTrue();
        assertThat(other.agent("claims.acme.eth").abilities().tools())
                .containsExactly(new Abilities.Grant("crm", false), new Abilities.Grant("pay", true));
    }

    @Test
    void a_sign_in_and_requesters_stay_unless_given_and_no_secret_follows_a_server_elsewhere() {
        desk.startWith(TEAM);
        List<String> scopes = List.of("pages:read", "pages:write");

        desk.upload("mcp_servers: { wiki: { url: 'https://wiki.example/mcp' } }");
        assertThat(source("wiki").auth())
                .isEqualTo(new Auth(Auth.Mode.PER_USER, "plenum", new Secret("wiki-key"), scopes));
        assertThat(source("wiki").requesters()).containsExactly("dana", "slack:U0123ABCD");

        assertThat(desk.upload(
                        "mcp_servers: { wiki: { url: 'https://a.example/' }, crm: { url: 'https://b.example/' } }"))
                .anyMatch(warning -> warning.contains("Give client_secret again"))
                .anyMatch(warning -> warning.contains("Give them again: Authorization"));
        assertThat(source("wiki").auth()).isEqualTo(new Auth(Auth.Mode.PER_USER, "plenum", null, scopes));
        assertThat(source("crm").secrets()).isEmpty();

        desk.upload("mcp_servers: { wiki: { url: 'https://a.example/', auth: none, requesters: [] } }");
        assertThat(source("wiki").auth()).isEqualTo(Auth.NONE);
        assertThat(source("wiki").requesters()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            url: 'https://a.example/', auth: peruser                                 | Did you mean per_user?
            url: 'https://a.example/', client_id: plenum                             | only with auth: oauth
            url: 'https://a.example/', auth: oauth, client_secret: key               | needs its client_id
            url: 'https://a.example/', auth: oauth, scopes: [läsa]                   | plain ASCII
            url: 'https://a.example/', auth: oauth, headers: { authorization: key }  | Remove that header
            command: node, auth: oauth                                               | Only a server at a url
            """)
    void a_sign_in_that_cannot_work_is_refused(String keys, String problem) {
        assertThat(desk.problemsIn("mcp_servers: { wiki: { " + keys + " } }"))
                .singleElement()
                .asString()
                .contains(problem);
    }

    @Test
    void a_restart_takes_new_secrets_from_the_environment_and_undoes_no_edit() {
        desk.startWith(TEAM);
        desk.upload("""
                mcp_servers:
                  wiki: { url: "https://wiki.example/mcp", approval: required, auth: oauth, requesters: [admin] }
                  crm: { url: "https://moved.example/mcp" }
                """);
        desk.environment.putAll(Map.of("CRM_AUTHORIZATION", "Bearer new-key", "WIKI_CLIENT_SECRET", "new-key"));

        desk.startWith(TEAM);

        assertThat(source("wiki").auth().clientSecret()).isEqualTo(new Secret("new-key"));
        assertThat(source("wiki").auth().mode()).isEqualTo(Auth.Mode.OAUTH);
        assertThat(source("wiki").approval()).isTrue();
        assertThat(source("wiki").requesters()).containsExactly("admin");
        assertThat(source("crm").url()).hasHost("moved.example");
        assertThat(source("crm").secrets()).isEmpty();
    }

    private ToolSource source(String name) {
        return Objects.requireNonNull(desk.team.toolSources.get(name));
    }

    private Desk desk(String name) {
        Desk made = new Desk(folder.resolve(name));
        made.environment.putAll(Map.of(
                "CRM_AUTHORIZATION", "Bearer crm-key", "FILES_ROOT", "/srv/files", "WIKI_CLIENT_SECRET", "wiki-key"));
        return made;
    }
}
