package dev.plenum.slack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import dev.plenum.core.ChannelId;
import dev.plenum.engine.intake.Conversations;
import dev.plenum.engine.store.ConversationSummary;
import dev.plenum.history.search.ConversationFilter;
import dev.plenum.history.search.ReadScope;
import dev.plenum.history.search.Transcripts;
import dev.plenum.prompt.Prompt;
import dev.plenum.slack.connection.SlackCredentials;
import dev.plenum.slack.connection.Workspace;
import dev.plenum.slack.outbound.ProgressNudge;
import dev.plenum.team.Model;
import dev.plenum.team.Secret;
import dev.plenum.team.file.TeamFiles;
import dev.plenum.testing.FakeSlack;
import dev.plenum.testing.FakeSlackChannel;
import dev.plenum.testing.Idle;
import dev.plenum.testing.MovableClock;
import dev.plenum.testing.ScriptedAgent;
import dev.plenum.testing.ScriptedServer;
import io.quarkus.test.common.http.TestHTTPResource;
import jakarta.inject.Inject;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A Slack channel with a facilitator, two experts and a human agent, whose models say what the test tells them to. */
public abstract class SlackScene {
    static final String POST = "chat.postMessage";

    public enum Transport {
        SOCKET,
        HTTP
    }

    @Inject
    public Workspace workspace;

    @Inject
    public TeamFiles teamFiles;

    @Inject
    Conversations conversations;

    @Inject
    Transcripts transcripts;

    @Inject
    public Idle idle;

    @Inject
    public MovableClock clock;

    @Inject
    ProgressNudge progress;

    @TestHTTPResource("/slack/events")
    public URI eventsUrl;

    public FakeSlack slack;
    public FakeSlackChannel channel;
    public ScriptedAgent lead;
    public ScriptedAgent claims;
    public ScriptedAgent fraud;
    public String danaAgent;
    public String dana;
    public String alice;

    private ScriptedServer models;

    @BeforeEach
    void setTheScene() {
        slack = new FakeSlack(clock);
        models = ScriptedServer.start();
        String domain = ".slack" + FakeSlack.serial() + ".137.6022.eth";
        lead = models.agent("lead" + domain);
        claims = models.agent("claims" + domain);
        fraud = models.agent("fraud" + domain);
        danaAgent = "dana" + domain;
        dana = slack.newPerson("Dana");
        alice = slack.newPerson("Alice");
        channel = slack.newChannel();
        channel.purpose("Insurance");
        staff(channel, "all");
    }

    @AfterEach
    void clearTheScene() {
        for (ConversationSummary conversation : conversationsIn(channel)) {
            if (conversation.isOpen()) {
                conversations.cancel(conversation.id());
            }
        }
        idle.runUntilIdle();
        workspace.close();
        slack.close();
        models.close();
    }

    public void staff(FakeSlackChannel where, String people) {
        StringBuilder modelLines = new StringBuilder("models:\n");
        StringBuilder agentLines = new StringBuilder("agents:\n");
        for (ScriptedAgent agent : List.of(lead, claims, fraud)) {
            String model = agent.name().replace('.', '-');
            modelLines.append("  %s: {provider: openai, model: scripted, api_key: none, base_url: '%s'}\n"
                    .formatted(model, agent.baseUrl(Model.Provider.OPENAI)));
            agentLines.append("  - {name: %s, role: %s, model: %s}\n"
                    .formatted(agent.name(), agent == lead ? "facilitator" : "expert", model));
        }
        String rest = """
                  - {name: %s, role: human, slack_user: %s}
                channels:
                  - {id: %s, people: %s, agents: [%s, %s, %s, %1$s]}
                """.formatted(danaAgent, dana, where.id(), people, lead.name(), claims.name(), fraud.name());
        teamFiles.apply((modelLines.toString() + agentLines + rest).getBytes(UTF_8), "admin");
    }

    public void connect(Transport transport) {
        if (transport == Transport.HTTP) {
            slack.events().sendTo(eventsUrl);
        }
        workspace.open(setup(transport));
        if (transport == Transport.SOCKET) {
            slack.events().awaitSockets(1);
        }
        // Plenum asks this in the background, where it would meet whatever fault the test sets up next.
        workspace.connection().link().lookups().channel(channel.id()).join();
    }

    public SlackCredentials setup(Transport transport) {
        return new SlackCredentials(
                slack.api().url(),
                new Secret(FakeSlack.BOT_TOKEN),
                transport == Transport.SOCKET ? new Secret(FakeSlack.APP_TOKEN) : null,
                transport == Transport.HTTP ? new Secret(FakeSlack.SIGNING_SECRET) : null,
                0);
    }

    /** Alice starts a thread, and everyone does what follows from it. */
    public String aliceAsks(String question) {
        String thread = channel.post(alice, question);
        idle.runUntilIdle();
        return thread;
    }

    public void secondsPass(int seconds) {
        idle.advance(Duration.ofSeconds(seconds));
    }

    /** Waits for something that Slack is shown in the background. */
    void soon(Callable<Boolean> condition) {
        await().pollInSameThread().pollDelay(Duration.ZERO).until(() -> {
            progress.settle();
            return condition.call();
        });
    }

    List<ConversationSummary> conversationsIn(FakeSlackChannel where) {
        return transcripts.list(
                new ReadScope(Set.of(new ChannelId(where.id())), Set.of(), Set.of()),
                ConversationFilter.NONE,
                null,
                100);
    }

    public ConversationSummary conversation() {
        return conversationsIn(channel).get(0);
    }

    /** Every stored message of the channel, each as {@code author: text}. */
    public List<String> transcript() {
        return conversationsIn(channel).stream()
                .flatMap(conversation -> transcripts.messages(conversation.id()).stream())
                .map(message -> message.author().name() + ": " + message.text())
                .toList();
    }

    /** The messages of the agent's last turn. Neighbours reach a hosted model merged, so this is one text. */
    public static String readBy(ScriptedAgent agent) {
        return agent.lastRequest().messages().stream()
                .map(Prompt.Entry::content)
                .collect(Collectors.joining("\n"));
    }

    public static String said(ScriptedAgent agent, String text) {
        return agent.name() + ": " + text;
    }
}
