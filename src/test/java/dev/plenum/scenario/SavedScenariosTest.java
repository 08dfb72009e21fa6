package dev.plenum.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.core.Author;
import dev.plenum.core.ChannelId;
import dev.plenum.core.Cost;
import dev.plenum.core.Failure;
import dev.plenum.core.Message;
import dev.plenum.core.Mode;
import dev.plenum.engine.Rulebook;
import dev.plenum.engine.store.ConversationSummary;
import dev.plenum.engine.store.TimedReason;
import dev.plenum.engine.store.Trace;
import dev.plenum.history.explain.History;
import dev.plenum.rules.conversation.Decision;
import dev.plenum.rules.conversation.Effect;
import dev.plenum.rules.conversation.Event;
import dev.plenum.rules.conversation.State;
import dev.plenum.rules.conversation.Turn;
import dev.plenum.rules.deliberation.Minutes;
import dev.plenum.team.Channel;
import dev.plenum.team.file.LoadedTeam;
import dev.plenum.testing.Alongside;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random conversations on the real rules, each saved as a scenario and played. RecordingTest has the engine's part. */
@Alongside
class SavedScenariosTest {
    private static final int SEEDS = Integer.getInteger("seeds", 200);

    private static final List<String> PEOPLE =
            List.of("And wind?", "claims.acme.eth, and hail?", "dana.acme.eth?", "@plenum go on", ":end:");
    private static final List<String> EXPERTS =
            List.of("It is covered.", "Ask fraud.acme.eth.", "Ask claims.acme.eth.");
    private static final List<String> LEADS = List.of(
            ":pass:",
            ":pass:",
            "Thinking.",
            "claims.acme.eth?",
            "claims.acme.eth and fraud.acme.eth?",
            "dana.acme.eth?",
            "Which roof? :wait:",
            ":answer:",
            "Covered. :answer:",
            "Settled. :end:",
            ":end:");

    @Test
    void every_saved_conversation_passes(@TempDir Path folder) throws IOException {
        LoadedTeam team = LoadedTeam.withoutSecrets(Files.writeString(folder.resolve("team.yaml"), """
        agents:
          - {name: lead.acme.eth, role: facilitator, posture: synthesizer}
          - {name: claims.acme.eth, posture: strategist}
          - {name: fraud.acme.eth, posture: critic}
          - {name: dana.acme.eth, role: human}
        channels:
          - {id: desk, agents: [lead.acme.eth, claims.acme.eth, fraud.acme.eth, dana.acme.eth]}
        """), Map.of());
        Scenarios scenarios = new Scenarios(team);
        Channel channel = team.team().requireChannel(new ChannelId("desk"));

        for (int seed = 0; seed < SEEDS; seed++) {
            Talk talk = new Talk(channel, new Random(seed), seed % 8 == 0 ? Mode.DELIBERATION : Mode.CONVERSATION);
            talk.run();
            String saved = Recording.of(talk.summary(), channel, talk.history(), scenarios);

            assertThat(scenarios.failures(saved))
                    .as("seed %d:%n%s", seed, saved)
                    .isEmpty();
        }
    }

    /** Keeps what the engine would store. */
    private static final class Talk {
        private final UUID id = new UUID(0, 1);
        private final Channel channel;
        private final Random random;
        private final Mode mode;
        private final List<Message> messages = new ArrayList<>();
        private final List<TimedReason> grounds = new ArrayList<>();
        private final Map<Integer, Effect.Wake> wakes = new TreeMap<>();
        private final Map<Integer, Integer> seen = new HashMap<>();
        private final List<History.Taken> ended = new ArrayList<>();
        private State state = new State();
        private Instant now = Instant.parse("2026-03-02T10:00:00Z");
        private @Nullable Instant checkAt;

        Talk(Channel channel, Random random, Mode mode) {
            this.channel = channel;
            this.random = random;
            this.mode = mode;
        }

        void run() {
            write("@plenum is my roof covered?");
            int steps = random.nextInt(25);
            for (int step = 0; step < steps || !state.turns().isEmpty(); step++) {
                letTimePass(1 + random.nextInt(random.nextInt(5) == 0 ? 150_000 : 4_000));
                int act = step < steps ? random.nextInt(20) : 20;
                if (act < 3) {
                    write(any(PEOPLE));
                } else if (act == 3) {
                    apply(new Event.ConcludeNow());
                } else if (act == 4 && random.nextBoolean()) {
                    apply(new Event.Cancel());
                } else if (!state.turns().isEmpty()) {
                    end(any(state.turns()));
                }
            }
        }

        private void letTimePass(int millis) {
            Instant until = now.plusMillis(millis);
            while (checkAt != null && !checkAt.isAfter(until)) {
                now = checkAt;
                apply(new Event.Check());
            }
            now = until;
        }

        private void write(String text) {
            apply(new Event.Heard(Author.person("user:Ann", "Ann", Set.of()), text, text.contains("@plenum")));
        }

        private void end(Turn turn) {
            apply(
                    random.nextInt(12) == 0
                            ? new Event.TurnFailed(turn.number(), new Failure(Failure.Cause.BAD_KEY, ""))
                            : new Event.TurnReplied(
                                    turn.number(),
                                    any(turn.purpose() == Turn.Purpose.ANSWER ? EXPERTS : LEADS),
                                    null,
                                    Set.of()));
        }

        /** As in the engine, a budget is looked at as each turn begins. */
        private void apply(Event event) {
            decide(event);
            for (Optional<Turn> due = due(); due.isPresent(); due = due()) {
                int number = due.get().number();
                if (random.nextInt(25) == 0) {
                    decide(new Scenario.RunsOut(0, random.nextBoolean(), List.of()).reading());
                }
                if (state.turn(number).isPresent()) {
                    seen.put(number, state.lastSeq());
                    decide(new Event.TurnStarting(number, true));
                }
            }
        }

        private Optional<Turn> due() {
            return state.turns().stream().filter(turn -> !turn.running()).findFirst();
        }

        private void decide(Event event) {
            Decision decision = Rulebook.decide(id, state, event, now, channel, mode);
            state = decision.state();
            checkAt = decision.checkAt();
            decision.reasons().forEach(reason -> grounds.add(new TimedReason(reason, now)));
            for (Effect effect : decision.effects()) {
                if (effect instanceof Effect.Store store) {
                    messages.add(store.message());
                } else if (effect instanceof Effect.Wake wake) {
                    wakes.put(wake.turn().number(), wake);
                } else if (effect instanceof Effect.Finish finish) {
                    keep(finish, event instanceof Event.TurnReplied replied ? replied.text() : null);
                }
            }
        }

        private void keep(Effect.Finish finish, @Nullable String reply) {
            Effect.Wake wake = Objects.requireNonNull(wakes.get(finish.turn()));
            Trace trace = new Trace(
                    id,
                    finish.turn(),
                    wake.turn().agent(),
                    "",
                    null,
                    finish.ending().toString(),
                    null,
                    reply,
                    1,
                    List.of("bad key"),
                    null,
                    Cost.ZERO,
                    now,
                    seen.containsKey(finish.turn()) ? now : null,
                    now);
            ended.add(new History.Taken(
                    trace, wake.why(), wake.seq(), seen.getOrDefault(finish.turn(), 0), finish.seq(), null, 0));
        }

        private <T> T any(List<T> choices) {
            return choices.get(random.nextInt(choices.size()));
        }

        History history() {
            return new History(
                    messages, grounds, ended, state.answers(), Minutes.of(state).orElse(null));
        }

        ConversationSummary summary() {
            return new ConversationSummary(
                    id,
                    channel.id(),
                    false,
                    state.outcome(),
                    null,
                    now,
                    null,
                    false,
                    List.of(),
                    Map.of(),
                    List.of(),
                    null,
                    null);
        }
    }
}
