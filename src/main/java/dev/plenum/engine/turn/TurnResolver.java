package dev.plenum.engine.turn;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import com.github.benmanes.caffeine.cache.Cache;
import dev.plenum.core.Author;
import dev.plenum.core.EnsName;
import dev.plenum.core.Json;
import dev.plenum.core.Message;
import dev.plenum.core.Reply;
import dev.plenum.core.Requester;
import dev.plenum.core.Role;
import dev.plenum.engine.LockedConversation;
import dev.plenum.engine.Rulebook;
import dev.plenum.engine.store.ConversationRow;
import dev.plenum.engine.store.MessageRows;
import dev.plenum.engine.store.PromptRefs;
import dev.plenum.engine.store.TraceTexts;
import dev.plenum.engine.store.TurnRow;
import dev.plenum.engine.store.TurnRows;
import dev.plenum.platform.threads.Caches;
import dev.plenum.prompt.Hosting;
import dev.plenum.prompt.PromptInput;
import dev.plenum.rules.deliberation.Minutes;
import dev.plenum.rules.deliberation.Part;
import dev.plenum.team.Agent;
import dev.plenum.team.Channel;
import dev.plenum.template.DefaultTemplates;
import dev.plenum.template.TemplateKey;
import dev.plenum.template.fields.Profile;
import dev.plenum.template.fields.Scene;
import dev.plenum.template.fields.Situation;
import jakarta.inject.Singleton;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fixes what a turn's prompt is made from, as {@link PromptRefs}, and looks it up again for each attempt. */
@Singleton
public class TurnResolver {
    // By identity: a team and its texts are the same objects until they change.
    private final Cache<Channel, String> written = Caches.builder().weakKeys().build();
    private final Cache<String, LineUp> read = Caches.builder().weakKeys().build();
    private final MessageRows messages;
    private final TurnRows turns;
    private final TraceTexts texts;

    TurnResolver(MessageRows messages, TurnRows turns, TraceTexts texts) {
        this.messages = messages;
        this.turns = turns;
        this.texts = texts;
    }

    private record LineUp(String description, List<Profile> agents) {
        static String write(Scene scene) {
            return Json.writeWithoutNulls(new LineUp(scene.channelDescription(), scene.agents()));
        }
    }

    /** A deliberation's templates are kept together, under one hash. */
    private record Templates(Map<String, String> byKey) {}

    /** The turn's own if it has begun before, else as of now. */
    PromptRefs refsOf(LockedConversation conversation, TurnRow turn, Agent agent) {
        if (turn.promptRefs() != null) {
            return turn.promptRefs();
        }
        if (turn.follows() > 0) {
            return requireNonNull(turns.get(conversation, turn.follows()).promptRefs())
                    .with(
                            TemplateKey.FACILITATOR_CONCLUDE,
                            texts.keep(agent.template(TemplateKey.FACILITATOR_CONCLUDE)));
        }
        Part part = Rulebook.partOf(conversation.state(), turn.number()).orElse(null);
        PromptInput input = conversation.inputFor(agent, part, List.of());
        Scene scene = input.scene();
        UUID system = texts.keep(
                part == null ? agent.template(TemplateKey.systemOf(agent.role())) : deliberationTemplates(agent));
        return new PromptRefs(
                conversation.state().lastSeq(),
                conversation.row.revision(),
                scene.openingSeq(),
                scene.memorySession(),
                scene.waitingFor().stream().map(EnsName::value).toList(),
                scene.now(),
                texts.keep(
                        part == null
                                ? written.get(conversation.channel, same -> LineUp.write(scene))
                                : LineUp.write(scene)),
                input.key(),
                system,
                part == null ? texts.keep(agent.template(input.key())) : system,
                null,
                input.hosting() == null ? null : texts.keep(Json.writeWithoutNulls(input.hosting())),
                scene.situation());
    }

    /** A turn that a message woke is on behalf of whoever stands behind that message, and not of a later writer. */
    Optional<Requester> requesterOf(
            LockedConversation conversation, TurnRow turn, PromptRefs refs, List<Message> transcript) {
        Optional<Requester> latest = Requester.latestIn(transcript, refs.seenUpTo());
        boolean deliberates = refs.turnKey().isOfDeliberations();
        if (latest.filter(Requester::inDoubt).isEmpty()
                || (!deliberates && refs.turnKey().role() == Role.FACILITATOR)) {
            return latest;
        }
        int cause = deliberates ? 1 : turn.causeSeq();
        return transcript.stream()
                .filter(message -> message.seq() == cause)
                .findFirst()
                .flatMap(message -> message.author().kind() == Author.Kind.AGENT
                        ? turns.requesterBehind(conversation.id(), cause).map(person -> person.withDoubt(true))
                        : Requester.of(message.author(), true));
    }

    private static String deliberationTemplates(Agent agent) {
        Map<String, String> byKey = new TreeMap<>();
        Stream.of(TemplateKey.values())
                .filter(TemplateKey::isOfDeliberations)
                .forEach(key -> byKey.put(key.name(), agent.template(key)));
        return Json.writeWithoutNulls(new Templates(byKey));
    }

    /** Points the turn at the default that stood in for a failing override, for its later attempts and its conclusion. */
    void fallBack(TurnRow turn, TemplateKey key, String problem) {
        PromptRefs onDefault = requireNonNull(turn.promptRefs()).with(key, texts.keep(DefaultTemplates.of(key)));
        turn.fellBack(onDefault, key + " failed, so the default was used: " + problem);
    }

    /** @param previous of the turn that this worker has just run, whose transcript may spare reading it again */
    List<Message> transcript(LockedConversation conversation, PromptRefs refs, @Nullable StoredJournal previous) {
        if (previous != null && previous.refs.revision() == conversation.row.revision()) {
            List<Message> added = conversation.stored.stream()
                    .filter(message -> message.seq() <= refs.seenUpTo())
                    .toList();
            if (previous.refs.seenUpTo() + added.size() == refs.seenUpTo()) {
                return Stream.concat(previous.transcript.stream(), added.stream())
                        .toList();
            }
        }
        return transcript(conversation.row, refs, true);
    }

    /** @param withWhispers false for a reader who may not know what the principal told one agent */
    public List<Message> transcript(ConversationRow conversation, PromptRefs refs, boolean withWhispers) {
        return messages.asOf(conversation, refs.seenUpTo(), refs.revision()).stream()
                .filter(message -> withWhispers || message.audience() != Message.Audience.ONE_AGENT)
                .toList();
    }

    public PromptInput input(ConversationRow conversation, TurnRow turn, PromptRefs refs, List<Message> transcript) {
        String firstReply = turn.follows() == 0 ? null : replyOf(conversation.id(), turn.follows());
        return input(conversation, turn, refs, transcript, firstReply);
    }

    /** The turn that a conclusion follows has usually ended in this very transaction, and need not be read. */
    PromptInput input(LockedConversation conversation, TurnRow turn, PromptRefs refs, List<Message> transcript) {
        String firstReply = turn.follows() == 0
                ? null
                : replyOf(conversation.id(), turns.get(conversation, turn.follows()), conversation.stored);
        return input(conversation.row, turn, refs, transcript, firstReply);
    }

    private PromptInput input(
            ConversationRow conversation,
            TurnRow turn,
            PromptRefs refs,
            List<Message> transcript,
            @Nullable String firstReply) {
        LineUp lineUp = read.get(texts.get(refs.lineUp()), json -> Json.read(json, LineUp.class));
        Scene scene = new Scene(
                conversation.id(),
                lineUp.description(),
                lineUp.agents(),
                turn.agent(),
                refs.memorySession(),
                refs.openingSeq(),
                refs.waitingFor().stream().map(EnsName::new).toList(),
                refs.sceneTime(),
                requireNonNullElseGet(
                        refs.situation(),
                        () -> Situation.ordinary(conversation.channel().value(), refs.hosting() != null)),
                turn.requester());
        if (refs.turnKey().isOfDeliberations()) {
            Minutes minutes = Minutes.of(conversation.state()).orElseThrow();
            Map<String, String> byKey =
                    Json.read(texts.get(refs.systemText()), Templates.class).byKey();
            return PromptInput.part(
                    scene,
                    minutes,
                    minutes.partOf(turn.number()).orElseThrow(),
                    transcript,
                    key -> requireNonNull(byKey.get(key.name())));
        }
        Map<TemplateKey, String> templates = new EnumMap<>(
                Map.of(refs.systemKey(), texts.get(refs.systemText()), refs.turnKey(), texts.get(refs.turnText())));
        Hosting hosting = refs.hosting() == null ? null : Json.read(texts.get(refs.hosting()), Hosting.class);
        PromptInput input =
                PromptInput.turn(scene, refs.turnKey(), transcript, key -> requireNonNull(templates.get(key)), hosting);
        if (refs.concludeText() == null) {
            return input;
        }
        templates.put(TemplateKey.FACILITATOR_CONCLUDE, texts.get(refs.concludeText()));
        return input.concluding(firstReply);
    }

    /** Null if the turn gave none. */
    public @Nullable String replyOf(UUID conversation, int number) {
        return replyOf(conversation, turns.get(conversation, number), List.of());
    }

    private @Nullable String replyOf(UUID conversation, TurnRow turn, List<Message> atHand) {
        if (turn.passed()) {
            return Reply.PASS;
        }
        return turn.replySeq() == 0
                ? turn.unpostedMarkers()
                : atHand.stream()
                        .filter(message -> message.seq() == turn.replySeq())
                        .findFirst()
                        .or(() -> messages.one(conversation, turn.replySeq()))
                        .map(Message::text)
                        .orElse(null);
    }
}
