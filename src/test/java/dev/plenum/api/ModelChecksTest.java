package dev.plenum.api;

import static dev.plenum.api.Client.ADMIN;
import static dev.plenum.api.Client.expect;
import static dev.plenum.api.Client.problem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.team.Model;
import dev.plenum.testing.FakeProvider;
import dev.plenum.testing.ScriptedAgent;
import dev.plenum.testing.ScriptedServer;
import dev.plenum.testing.http.JsonPath;
import io.quarkus.test.junit.QuarkusTest;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ModelChecksTest {
    private static final String TOOL = "word_of_the_day";

    private ScriptedServer server;
    private ScriptedAgent provider;
    private String name;

    @BeforeEach
    void start() {
        server = ScriptedServer.start();
        provider = server.agent("provider").willAlways(new FakeProvider().serving("small"));
        name = "checked" + Client.unique();
    }

    @AfterEach
    void stop() {
        ADMIN.delete("/models/" + name);
        server.close();
    }

    @Test
    void a_test_makes_a_tool_call_and_its_follow_up_and_warns_of_a_shutdown() {
        provider.willAlways(new FakeProvider().listing("{'id': 'small', 'shutdown_date': '2999-01-14'}"));

        assertThat(detail(true, Map.of())).contains("after calling a tool", "Warning", "2999-01-14");
        assertThat(provider.requests().get(1).toolResults())
                .singleElement()
                .asString()
                .contains("lantern");
    }

    @Test
    void a_model_that_never_calls_the_tool_fails() {
        provider.willSay("The word is surely apple.");

        assertThat(detail(false, Map.of())).contains("never called the tool", "tool_calls");
    }

    @Test
    void a_follow_up_that_is_refused_fails() {
        provider.willCall("", TOOL, "{}").willSend(400, Map.of(), ScriptedAgent.error("The reasoning must come back."));

        assertThat(detail(false, Map.of())).contains("It called a tool, but", "The reasoning must come back.");
    }

    @Test
    void a_model_that_calls_without_end_fails() {
        for (int i = 0; i < 4; i++) {
            provider.willCall("", TOOL, "{}");
        }

        assertThat(detail(false, Map.of())).contains("kept calling");
    }

    @Test
    void a_model_that_writes_its_calls_is_tested_that_way() {
        provider.willSay("Action: " + TOOL + "\nAction Input: {}", "lantern");

        assertThat(detail(true, Map.of("tool_calls", "text"))).contains("after calling a tool");
        assertThat(provider.requests().get(0).toolNames()).isEmpty();
    }

    @Test
    void a_model_without_tools_is_offered_none_and_a_missing_list_is_no_failure() {
        provider.willSay("ready").willAlways((request, exchange) -> ScriptedAgent.send(exchange, 404, ""));

        assertThat(detail(true, Map.of("tool_calls", "none"))).contains("It answered", "no list of models");
        assertThat(provider.requests().get(0).toolNames()).isEmpty();
    }

    @Test
    void a_refused_temperature_is_named_with_its_fix() {
        provider.willSend(
                400,
                Map.of(),
                ScriptedAgent.error("Unsupported parameter: 'temperature' is not supported with this model."));

        assertThat(detail(false, Map.of("temperature", 0.2))).contains("refuses the temperature 0.2. Remove");
    }

    @Test
    void a_model_for_embeddings_is_given_a_text_to_embed() {
        provider.willSend(200, Map.of(), "{\"data\": [{\"index\": 0, \"embedding\": [0.5, 0.25]}]}");

        assertThat(detail(true, Map.of("model", "text-embedding-9"))).contains("embedded");
        assertThat(provider.requests().get(0).uri().getPath()).endsWith("/embeddings");
    }

    @Test
    void a_stored_key_lists_the_models_at_its_own_address_and_goes_to_no_other() {
        provider.willAlways(new FakeProvider()
                .taking("sk-stored")
                .listing(
                        "{'id': 'embed-1'}",
                        "{'id': 'gone', 'shutdown_date': '2001-01-01'}",
                        "{'id': 'small', 'max_model_len': 8192}"));
        ScriptedAgent other = server.agent("other").willAlways(new FakeProvider().taking("sk-other"));
        create(Map.of("headers", Map.of("X-Gate", "in-a-header")));

        JsonPath listed = expect(200, ADMIN.post("/provider-models", Map.of("name", name, "provider", "openai")));
        assertThat(listed.<String>getList("items.model")).containsExactly("small", "embed-1");
        assertThat(listed.getInt("items[0].contextTokens")).isEqualTo(8192);

        String elsewhere = other.baseUrl(Model.Provider.OPENAI).toString();
        assertThat(problem(422, ADMIN.post("/provider-models", Map.of("name", name, "base_url", elsewhere))))
                .contains("its key was refused");
        assertThat(other.lastRequest().headers()).doesNotContainKeys("Authorization", "X-Gate");
        assertThat(problem(
                        422,
                        ADMIN.post(
                                "/provider-models",
                                Map.of("provider", "openai", "base_url", elsewhere, "api_key", "sk-typed"))))
                .doesNotContain("sk-typed");
    }

    private void create(Map<String, Object> more) {
        Map<String, Object> fields = new HashMap<>(Map.of("name", name, "provider", "openai", "model", "small"));
        fields.put("base_url", provider.baseUrl(Model.Provider.OPENAI).toString());
        fields.put("api_key", "sk-stored");
        fields.putAll(more);
        expect(201, ADMIN.post("/models", fields));
    }

    private String detail(boolean works, Map<String, Object> fields) {
        create(fields);
        JsonPath result = expect(200, ADMIN.post("/models/" + name + "/test"));
        assertThat(result.getBoolean("works")).as(result.getString("detail")).isEqualTo(works);
        return result.getString("detail");
    }
}
