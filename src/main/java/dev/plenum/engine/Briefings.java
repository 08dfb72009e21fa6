package dev.plenum.engine;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plenum.conversation.EnsName;
import dev.plenum.conversation.Message;
import dev.plenum.conversation.Reply;
import dev.plenum.conversation.Sessions;
import dev.plenum.conversation.State;
import dev.plenum.deliberation.Part;
import dev.plenum.prompt.Assembler.Source;
import dev.plenum.prompt.DefaultTemplates;
import dev.plenum.prompt.Hosting;
import dev.plenum.prompt.Profile;
import dev.plenum.prompt.Scene;
import dev.plenum.prompt.TemplateKey;
import dev.plenum.team.Agent;
import dev.plenum.team.Channel;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fixes what a turn's prompt is made from, and looks it up again for each attempt and for the trace. */
@Singleton
class Briefings {
    // By identity: a team and its texts are the same objects until they change.
    private final Cache<Channel, String> written =
            Caffeine.newBuilder().weakKeys().build();
    private final Cache<String, LineUp> read = Caffeine.newBuilder().weakKeys().build();

    private final MessageRows messages;
    private final TurnRows turns;
    private final TraceTexts texts;
    private final TemplateFailures failures;
    private final DeliberationBriefings deliberations;

    Briefings(
            MessageRows messages,
            TurnRows turns,
            TraceTexts texts,
            TemplateFailures failures,
            DeliberationBriefings deliberations) {
        this.deliberations = deliberations;
        this.messages = messages;
        this.turns = turns;
        this.texts = texts;
        this.failures = failures;
    }

    private record LineUp(String description, List<Profile> agents) {}

    /** The turn's basis if it has one, else one that is fixed as of now. */
    Basis basis(Locked conversation, TurnRow turn, Agent agent) {
        Basis fixed = turn.basis();
        if (fixed != null) {
            return fixed;
        }
        if (turn.follows() > 0) {
            Basis previous =
                    requireNonNull(turns.get(conversation.id(), turn.follows()).basis());
            return previous.with(TemplateKey.FACILITATOR_CONCLUDE, template(agent, TemplateKey.FACILITATOR_CONCLUDE));
        }
        State state = conversation.state();
        Channel channel = conversation.channel;
        Optional<Part> part = conversation.partOf(turn.number());
        if (part.isPresent()) {
            LineUp room = new LineUp(
                    channel.description(),
                    channel.room().stream().map(Agent::profile).toList());
            return deliberations.basis(conversation, part.get(), agent, texts.keep(Json.write(room)));
        }
        UUID session = Sessions.of(agent.name(), conversation.id(), state, channel.roster());
        TemplateKey key = agent.turnKey(session != null);
        String lineUp = written.get(
                channel,
                same -> Json.write(new LineUp(
                        channel.description(),
                        channel.agents().stream().map(Agent::profile).toList())));
        return new Basis(
                state.lastSeq(),
                conversation.row.revision(),
                state.openingSeq(),
                session,
                state.working().stream()
                        .filter(other -> !other.equals(agent.name()))
                        .map(EnsName::value)
                        .toList(),
                conversation.now,
                texts.keep(lineUp),
                key,
                template(agent, TemplateKey.systemOf(agent.role())),
                template(agent, key),
                null,
                hosting(agent, channel));
    }

    private UUID template(Agent agent, TemplateKey key) {
        return texts.keep(agent.template(key));
    }

    private @Nullable UUID hosting(Agent agent, Channel channel) {
        Hosting hosting = agent.hostingIn(channel);
        return hosting == null ? null : texts.keep(Json.write(hosting));
    }

    /** Points the turn at the default that stood in for a failing override, so that its trace stays exact. */
    void fallBack(TurnRow turn, Agent agent, TemplateKey key, String problem) {
        failures.record(agent, key, problem);
        Basis onDefault = requireNonNull(turn.basis()).with(key, texts.keep(DefaultTemplates.of(key)));
        turn.fellBack(onDefault, key + " failed, so the default was used: " + problem);
    }

    /** @param previous of the turn that this worker has just run, whose transcript may spare reading it again */
    Briefing lookUp(Locked conversation, TurnRow turn, Basis basis, @Nullable Briefing previous) {
        if (previous != null && previous.basis().revision() == conversation.row.revision()) {
            List<Message> added = conversation.stored.stream()
                    .filter(message -> message.seq() <= basis.seenUpTo())
                    .toList();
            if (previous.basis().seenUpTo() + added.size() == basis.seenUpTo()) {
                return briefing(
                        conversation.row,
                        turn,
                        basis,
                        Stream.concat(previous.transcript().stream(), added.stream())
                                .toList());
            }
        }
        return lookUp(conversation.row, turn, basis);
    }

    Briefing lookUp(ConversationRow conversation, TurnRow turn, Basis basis) {
        return lookUp(conversation, turn, basis, true);
    }

    /** @param withWhispers false for a reader who may not know what the principal told one agent */
    Briefing lookUp(ConversationRow conversation, TurnRow turn, Basis basis, boolean withWhispers) {
        return briefing(
                conversation,
                turn,
                basis,
                messages.asOf(conversation, basis.seenUpTo(), basis.revision()).stream()
                        .filter(message -> withWhispers || message.audience() != Message.Audience.ONE_AGENT)
                        .toList());
    }

    private Briefing briefing(ConversationRow conversation, TurnRow turn, Basis basis, List<Message> transcript) {
        LineUp lineUp = read.get(texts.get(basis.lineUp()), json -> Json.read(json, LineUp.class));
        Scene scene = new Scene(
                conversation.id(),
                lineUp.description(),
                lineUp.agents(),
                turn.agent(),
                basis.memorySession(),
                basis.openingSeq(),
                basis.waitingFor().stream().map(EnsName::new).toList(),
                basis.sceneTime());
        if (basis.turnKey().isOfDeliberations()) {
            return deliberations.briefing(conversation, turn, basis, scene, transcript);
        }
        Source system = new Source(basis.systemKey(), texts.get(basis.systemText()));
        Source last = new Source(basis.turnKey(), texts.get(basis.turnText()));
        Hosting hosting = basis.hosting() == null ? null : Json.read(texts.get(basis.hosting()), Hosting.class);
        List<Message> seen = transcript.stream()
                .filter(message ->
                        message.isVisibleTo(turn.agent(), basis.turnKey().role()))
                .toList();
        if (basis.concludeText() == null) {
            return new Briefing(
                    basis,
                    scene,
                    transcript,
                    seen,
                    assembler -> assembler.turn(scene, transcript, system, last, hosting));
        }
        Source conclude = new Source(TemplateKey.FACILITATOR_CONCLUDE, texts.get(basis.concludeText()));
        String firstReply = replyOf(conversation.id(), turn.follows());
        return new Briefing(
                basis,
                scene,
                transcript,
                seen,
                assembler -> assembler.conclusion(scene, transcript, system, last, hosting, firstReply, conclude));
    }

    private @Nullable String replyOf(UUID conversation, int number) {
        TurnRow turn = turns.get(conversation, number);
        return turn.passed()
                ? Reply.PASS
                : messages.one(conversation, turn.replySeq()).map(Message::text).orElse(null);
    }
}
