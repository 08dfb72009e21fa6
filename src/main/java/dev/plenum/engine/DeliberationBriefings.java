package dev.plenum.engine;

import static java.util.Objects.requireNonNull;

import dev.plenum.conversation.Message;
import dev.plenum.deliberation.Minutes;
import dev.plenum.deliberation.Part;
import dev.plenum.prompt.DeliberationPrompt;
import dev.plenum.prompt.Scene;
import dev.plenum.prompt.TemplateKey;
import dev.plenum.team.Agent;
import dev.plenum.team.Answering;
import dev.plenum.team.Team;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/** The {@link Briefings} of a deliberation's turns. Their templates are kept together, under one hash. */
@Singleton
class DeliberationBriefings {
    private final TraceTexts texts;

    private record Templates(Map<String, String> byKey) {}

    DeliberationBriefings(TraceTexts texts) {
        this.texts = texts;
    }

    /** The agent with the tools and the model that this part gives it. */
    static Agent playing(Part part, Agent agent, Team team) {
        return agent.deliberating(
                part.kind() == Part.Kind.VIEW,
                agent.abilities()
                        .answering()
                        .modelFor(Answering.Stage.AUDIT, team)
                        .filter(model -> part.kind() == Part.Kind.AUDIT));
    }

    Basis basis(Locked conversation, Part part, Agent agent, UUID lineUp) {
        Map<String, String> byKey = new TreeMap<>();
        Stream.of(TemplateKey.values())
                .filter(TemplateKey::isOfDeliberations)
                .forEach(key -> byKey.put(key.name(), agent.template(key)));
        UUID templates = texts.keep(Json.write(new Templates(byKey)));
        // A remote agent keeps its memory by session, and the audit must start with none.
        UUID session = part.kind() == Part.Kind.AUDIT
                ? new Place(conversation.id(), part.draft()).asId("audit")
                : conversation.id();
        return new Basis(
                conversation.state().lastSeq(),
                conversation.row.revision(),
                1,
                session,
                List.of(),
                conversation.now,
                lineUp,
                DeliberationPrompt.keyOf(part),
                templates,
                templates,
                null,
                null);
    }

    Briefing briefing(ConversationRow conversation, TurnRow turn, Basis basis, Scene scene, List<Message> transcript) {
        Minutes minutes = Minutes.of(conversation.state()).orElseThrow();
        Part part = minutes.partOf(turn.number()).orElseThrow();
        List<Message> seen = transcript.stream()
                .filter(message -> minutes.shows(message, turn.agent(), part))
                .toList();
        Map<String, String> templates =
                Json.read(texts.get(basis.systemText()), Templates.class).byKey();
        return new Briefing(
                basis,
                scene,
                transcript,
                seen,
                assembler -> new DeliberationPrompt(minutes, part, scene, seen)
                        .assemble(assembler, key -> requireNonNull(templates.get(key.name()))));
    }
}
