package dev.plenum.api;

import dev.plenum.team.Endpoint;
import dev.plenum.testing.ScriptedAgent;
import dev.plenum.testing.ScriptedServer;
import java.util.Locale;

/** A team of its own for one test: admin's facilitator and a member's expert, in a dashboard and a Slack channel. */
final class Desk implements AutoCloseable {

    static final String KEY = "key-that-no-response-may-hold";

    private final ScriptedServer server = ScriptedServer.start();
    private final String id = Client.unique();

    final Client owner = Client.member();
    final ScriptedAgent lead = server.agent("lead.t" + id + ".eth");
    final ScriptedAgent claims = server.agent("claims.t" + id + ".eth");
    final String channel = "desk-" + id;
    final String slackChannel = "C0" + id.toUpperCase(Locale.ROOT);
    final String agentPath = "/agents/" + claims.name();
    final String templatePath = agentPath + "/templates/expert-system";

    Desk() {
        Client.expect(200, Client.ADMIN.applies(yaml(owner)));
    }

    String yaml(Client expertOwner) {
        return """
                agents:
                  - name: %1$s
                    role: facilitator
                    endpoint: { url: "%2$s", protocol: chat_completions }
                  - name: %3$s
                    owner: %5$s
                    attributes: { expertise: claims }
                    endpoint: { url: "%4$s", protocol: responses, api_key: %8$s }
                channels:
                  - id: %6$s
                    agents: [%1$s, %3$s]
                  - id: %7$s
                    agents: [%1$s, %3$s]
                """.formatted(
                        lead.name(),
                        lead.url(Endpoint.Protocol.CHAT_COMPLETIONS),
                        claims.name(),
                        claims.url(Endpoint.Protocol.RESPONSES),
                        expertOwner.name(),
                        channel,
                        slackChannel,
                        KEY);
    }

    @Override
    public void close() {
        server.close();
    }
}
