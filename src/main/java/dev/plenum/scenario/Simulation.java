package dev.plenum.scenario;

import dev.plenum.core.EnsName;
import dev.plenum.core.Nearest;
import dev.plenum.core.Outcome;
import dev.plenum.core.Refusal;
import dev.plenum.engine.Rulebook;
import dev.plenum.engine.turn.Attempt;
import dev.plenum.engine.turn.PromptInputs;
import dev.plenum.prompt.Assembler;
import dev.plenum.prompt.PromptInput;
import dev.plenum.rules.conversation.Decision;
import dev.plenum.rules.conversation.Event;
import dev.plenum.rules.conversation.State;
import dev.plenum.rules.conversation.Turn;
import dev.plenum.rules.deliberation.Minutes;
import dev.plenum.runtime.AgentMemory;
import dev.plenum.runtime.Answer;
import dev.plenum.runtime.Journal;
import dev.plenum.runtime.UnsavedJournal;
import dev.plenum.team.Agent;
import dev.plenum.team.Channel;
import dev.plenum.team.Team;
import dev.plenum.team.file.LoadedTeam;
import dev.plenum.template.TemplateKey;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One conversation in memory, on the real rules and templates, with a clock that moves only when told to. */
final class Simulation {
    static final Pattern BOT_MENTION = Pattern.compile("(?<!\\w)@plenum\\b", Pattern.CASE_INSENSITIVE);

    final Meter meter = new Meter();
    final Surroundings surroundings;

    /** Holds what outlasts a turn: the contexts and tasks of A2A agents. */
    final Journal acrossTurns = new UnsavedJournal();

    private final UUID id;
    private final LoadedTeam team;
    private final Scenario scenario;
    private final RunReport report = new RunReport();
    private final Map<Integer, Attempt<SimulatedJournal>> begun = new HashMap<>();
    private State state = new State();
    private List<EnsName> heldBack = List.of();
    private Instant now;
    private @Nullable Instant checkAt;

    Simulation(LoadedTeam team, Scenario scenario, Instant start) {
        this(
                UUID.randomUUID(),
                team.withDocumentsFor(scenario.verified().keySet()),
                scenario,
                start,
                Surroundings.OF_A_TEST);
    }

    Simulation(UUID id, LoadedTeam team, Scenario scenario, Instant start, Surroundings surroundings) {
        this.id = id;
        this.surroundings = surroundings;
        this.team = team;
        this.scenario = scenario;
        this.now = start;
    }

    Decision decide(Event event) {
        return Rulebook.decide(id, state, event, now, channel(), scenario.mode());
    }

    /** Asks the rules, and begins every turn that falls due. */
    Decision apply(Event event) {
        Decision decision = decide(event);
        state = decision.state();
        checkAt = decision.checkAt();
        report.add(decision);
        state.turns().stream()
                .filter(turn -> !begun.containsKey(turn.number()))
                .filter(turn -> !heldBack.contains(turn.agent()))
                .findFirst()
                .ifPresent(this::begin);
        return decision;
    }

    /** Their turns stay due, for a budget to stop them. */
    void holdBack(List<EnsName> agents) {
        heldBack = agents;
    }

    boolean hasBegun(Turn turn) {
        return begun.containsKey(turn.number());
    }

    private void begin(Turn turn) {
        Agent agent = Rulebook.agentOf(turn, state, channel(), team());
        PromptInput input = turn.follows() > 0
                ? begun(turn.follows()).input().concluding(report.replyOf(turn.follows()))
                : PromptInputs.of(
                        id,
                        state,
                        channel(),
                        now,
                        agent,
                        Rulebook.partOf(state, turn.number()).orElse(null),
                        report.messages());
        SimulatedJournal journal = new SimulatedJournal(this, turn.number());
        // A recorded turn calls nobody, and its templates must render all the same.
        Map<TemplateKey, String> problems = new EnumMap<>(TemplateKey.class);
        try {
            team.assembler().assemble(input, problems);
        } catch (Refusal tooLarge) {
            throw new Derailed(turn.agent() + " got no prompt. " + tooLarge.getMessage());
        }
        problems.forEach((key, problem) -> journal.templateFailed(agent, key, problem));
        journal.requireTemplatesRendered();
        begun.put(
                turn.number(),
                new Attempt<>(
                        UUID.randomUUID(), agent, channel(), input, journal, AgentMemory.none(), surroundings.files()));
        if (input.hasMessages()) {
            report.began(turn, state.lastSeq());
        }
        apply(new Event.TurnStarting(turn.number(), input.hasMessages()));
    }

    /** The first message is addressed to the team, and a later one if it mentions Plenum. */
    void hear(Scenario.Writes line) {
        boolean addressed =
                state.lastSeq() == 0 || BOT_MENTION.matcher(line.text()).find();
        report.attach(state.lastSeq() + 1, line.files());
        apply(new Event.Heard(line.author(), line.text(), addressed));
    }

    Decision answer(Turn turn, Answer answer) {
        if (!hasBegun(turn)) {
            begin(turn);
        }
        if (answer instanceof Answer.Replied reply) {
            report.replied(turn.number(), reply.text());
        }
        return apply(begun(turn.number()).eventOf(answer));
    }

    /** Decides all the calls for which the turn has stopped. */
    void decideCalls(Turn turn, boolean approved) {
        apply(new Event.CallDecided(turn.number(), "a tool", "The scenario", approved, false));
    }

    /** Moves to the rules' next timer and says so, or to the limit if that comes first. */
    boolean nextTimer(Instant limit) {
        if (checkAt == null || checkAt.isAfter(limit)) {
            now = limit;
            return false;
        }
        now = checkAt;
        apply(new Event.Check());
        return true;
    }

    /** For an open conversation, which always has one. */
    void nextTimer() {
        nextTimer(Objects.requireNonNull(checkAt));
    }

    String whyNoTurn(EnsName agent) {
        if (channel().agent(agent).isEmpty()
                && (channel().inRoom(agent).isEmpty() || Minutes.of(state).isEmpty())) {
            return agent + " is not in the channel " + channel().id() + "."
                    + Nearest.to(agent.value(), channel().roster().roles().keySet())
                            .filter(nearest -> team().agent(agent).isEmpty())
                            .map(nearest -> " Did you mean " + nearest + "?")
                            .orElse("");
        }
        String otherwise = !state.isOpen()
                ? "The conversation was not open. " + report.whyClosed()
                : state.working().isEmpty()
                        ? state.onlyWaits()
                                ? "The conversation was waiting for "
                                        + state.waits().get(0).inWords() + "."
                                : "No turn was due."
                        : "The turn was with "
                                + state.working().stream().map(EnsName::value).collect(Collectors.joining(", ")) + ".";
        return agent + " was not called. " + report.whyPassedOver(agent).orElse(otherwise);
    }

    /** A conversation that never opened counts as ignored. */
    String outcome() {
        return state.isOpen()
                ? Expectations.OPEN
                : Objects.requireNonNullElse(state.outcome(), Outcome.IGNORED).toString();
    }

    Attempt<SimulatedJournal> begun(int turn) {
        return Objects.requireNonNull(begun.get(turn));
    }

    List<Map<String, String>> verifiedAnswersCited() {
        return begun.values().stream()
                .flatMap(attempt -> attempt.journal().verifiedAnswers.stream())
                .distinct()
                .toList();
    }

    List<String> deniedTools() {
        return begun.values().stream()
                .flatMap(attempt -> attempt.journal().deniedTools())
                .distinct()
                .sorted()
                .toList();
    }

    Instant now() {
        return now;
    }

    State state() {
        return state;
    }

    RunReport report() {
        return report;
    }

    Team team() {
        return team.team();
    }

    Assembler assembler() {
        return team.assembler();
    }

    Channel channel() {
        return scenario.channel();
    }
}
