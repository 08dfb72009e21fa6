package dev.plenum.runtime;

import dev.plenum.team.Agent;
import dev.plenum.team.Endpoint;
import dev.plenum.team.Model;
import dev.plenum.team.Secret;
import dev.plenum.testing.ScriptedAgent;
import java.net.URI;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Every way of reaching an agent over HTTP. */
enum Way {
    OPENAI,
    ANTHROPIC,
    GEMINI,
    OLLAMA,
    RESPONSES,
    CHAT_COMPLETIONS;

    static final String KEY = "sk-very-secret-key";

    boolean isRemote() {
        return this == RESPONSES || this == CHAT_COMPLETIONS;
    }

    Agent to(ScriptedAgent script) {
        return at(
                isRemote()
                        ? script.url(Endpoint.Protocol.valueOf(name()))
                        : script.baseUrl(Model.Provider.valueOf(name())));
    }

    Agent at(URI url) {
        return at(url, KEY);
    }

    Agent at(URI url, @Nullable String key) {
        Secret secret = key == null ? null : new Secret(key);
        return isRemote()
                ? Calls.remote(new Endpoint(url, Endpoint.Protocol.valueOf(name()), secret, null, false, false))
                : Calls.hosted(new Model(
                        "main",
                        Model.Provider.valueOf(name()),
                        "some-model",
                        url,
                        secret,
                        Map.of(),
                        null,
                        32000,
                        Model.ToolCalls.NATIVE,
                        null));
    }
}
