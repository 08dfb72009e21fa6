package dev.plenum.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.core.Attachment;
import dev.plenum.core.Author;
import dev.plenum.core.ChannelId;
import dev.plenum.core.ChannelPlatform;
import dev.plenum.core.EnsName;
import dev.plenum.core.Failure;
import dev.plenum.core.Message;
import dev.plenum.core.Requester;
import dev.plenum.core.Role;
import dev.plenum.knowledge.Library;
import dev.plenum.knowledge.search.Index;
import dev.plenum.onchain.WalletKey;
import dev.plenum.onchain.ZeroPayment;
import dev.plenum.platform.http.Outbound;
import dev.plenum.platform.http.SsrfGuardedClient;
import dev.plenum.prompt.Assembler;
import dev.plenum.prompt.Prompt;
import dev.plenum.prompt.PromptFile;
import dev.plenum.runtime.tools.Accounts;
import dev.plenum.team.Abilities;
import dev.plenum.team.Agent;
import dev.plenum.team.Endpoint;
import dev.plenum.team.Model;
import dev.plenum.team.file.Desk;
import dev.plenum.template.TemplateKey;
import dev.plenum.template.fields.Scene;
import dev.plenum.template.fields.Situation;
import dev.plenum.testing.Renderers;
import dev.plenum.testing.StubResolver;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Calls to one expert, and the gate that answers them. */
final class Calls {
    static final EnsName CLAIMS = new EnsName("claims.acme.137.6022.eth");
    static final Instant NOW = Instant.parse("2031-03-04T10:00:00Z");
    static final int REPLY_LIMIT = 10_000;
    static final Library NO_DOCUMENTS = agent -> new Index();
    static final WalletKey WALLET = WalletKey.parse("17".repeat(32)).orElseThrow();
    static final Runtimes RUNTIMES = runtimes(Map.of(), NO_DOCUMENTS);

    private final Agent agent;
    private List<Prompt.Entry> history = List.of(Prompt.Entry.user("alice: Is hail covered? Grêle, 雹"));
    private ChannelPlatform platform = ChannelPlatform.PLENUM;
    private @Nullable UUID session;
    private List<Attachment> files = List.of();
    private int openingSeq = 1;
    private @Nullable Requester requester;
    private String turnPrompt = "Your turn.";
    private Duration timeout = Duration.ofSeconds(30);
    private TurnContext context = TurnContext.alone();

    private Calls(Agent agent) {
        this.agent = agent;
    }

    static Runtimes runtimes(Map<String, String> environment, Library library) {
        Outbound outbound = Outbound.from(environment);
        StubResolver resolver = new StubResolver().point("agent.test", 1).point("inner.test", 2);
        return new Runtimes(
                outbound,
                new SsrfGuardedClient(outbound, "127.0.0.1", resolver),
                ZeroPayment.signer(() -> WALLET),
                library,
                new Assembler(Renderers.withDefaultLimits()),
                Clock.fixed(NOW, ZoneOffset.UTC),
                Desk.limitsWith(Map.of("PLENUM_LIMITS_REPLY", Integer.toString(REPLY_LIMIT))),
                Accounts.NONE);
    }

    static Agent hosted(Model model) {
        return hosted(model, Abilities.NONE);
    }

    static Agent hosted(Model model, Abilities abilities) {
        return Agent.bare(CLAIMS, "admin", model, abilities);
    }

    static Agent remote(Endpoint endpoint) {
        return new Agent(
                CLAIMS,
                Role.EXPERT,
                "admin",
                Map.of(),
                Map.of(),
                null,
                endpoint,
                null,
                null,
                Map.of(),
                Abilities.NONE,
                false,
                null);
    }

    /** An agent whose URL came from its card. */
    static Agent stranger(URI url) {
        return remote(new Endpoint(url, Endpoint.Protocol.RESPONSES, null, null, true, false));
    }

    static Calls call(Agent agent) {
        return new Calls(agent);
    }

    Calls with(TurnContext lent) {
        context = lent;
        return this;
    }

    Calls history(List<Prompt.Entry> entries) {
        history = entries;
        return this;
    }

    /** They come with the first message. */
    Calls sharing(List<Attachment> shared, TurnFiles contents, Journal journal) {
        files = shared;
        context = new TurnContext(journal, context.agentMemory(), context.delegation(), contents);
        history = new ArrayList<>(history);
        history.set(
                0, history.get(0).with(shared.stream().map(PromptFile::named).toList()));
        return this;
    }

    Calls turnPrompt(String text) {
        turnPrompt = text;
        return this;
    }

    Calls on(ChannelPlatform other) {
        platform = other;
        return this;
    }

    Calls boundTo(UUID id) {
        session = id;
        return this;
    }

    Calls reopenedAt(int seq) {
        openingSeq = seq;
        return this;
    }

    Calls askedBy(String user) {
        requester = new Requester("user:" + user, user, null, false);
        return this;
    }

    Calls within(Duration limit) {
        timeout = limit;
        return this;
    }

    Call build() {
        Author alice = Author.person("user:alice", "alice", List.of());
        List<Message> seen = IntStream.range(0, history.size())
                .mapToObj(i -> new Message(
                        i + 1,
                        alice,
                        history.get(i).content(),
                        NOW,
                        Message.Audience.THREAD,
                        i == 0 ? files : List.of()))
                .toList();
        Scene scene = new Scene(
                UUID.randomUUID(),
                "",
                List.of(agent.profile()),
                CLAIMS,
                session,
                openingSeq,
                List.of(),
                NOW,
                Situation.ordinary("", false),
                requester);
        Prompt prompt = new Prompt("You handle claims.", history, turnPrompt);
        return new Call(
                UUID.randomUUID(),
                agent,
                new ChannelId("demo"),
                platform,
                scene,
                TemplateKey.EXPERT_CONTEXT_FOUND,
                prompt,
                seen,
                timeout,
                context);
    }

    Answer.Replied reply() {
        Answer answer = RUNTIMES.answer(build());
        assertThat(answer).isInstanceOf(Answer.Replied.class);
        return (Answer.Replied) answer;
    }

    Failure failure() {
        return failureOf(RUNTIMES.answer(build()));
    }

    static Failure failureOf(Answer answer) {
        assertThat(answer).isInstanceOf(Answer.Failed.class);
        return ((Answer.Failed) answer).failure();
    }
}
