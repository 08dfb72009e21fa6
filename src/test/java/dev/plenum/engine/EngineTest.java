package dev.plenum.engine;

import dev.plenum.conversation.Author;
import dev.plenum.conversation.Outcome;
import dev.plenum.team.TeamFiles;
import dev.plenum.testing.Idle;
import dev.plenum.testing.ScriptedAgent;
import dev.plenum.testing.TestTeam;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** The stage for the engine's dialogues: real PostgreSQL and schedulers, and scripted agents over real HTTP. */
abstract class EngineTest {
    static final Author ALICE = Author.person("user:alice", "Alice", List.of());

    @Inject
    Conversations conversations;

    @Inject
    OutsideThreads threads;

    @Inject
    Transcripts transcripts;

    @Inject
    Traces traces;

    @Inject
    TeamFiles files;

    @Inject
    Idle idle;

    TestTeam team;
    ScriptedAgent lead;
    ScriptedAgent claims;
    ScriptedAgent fraud;
    UUID id;

    @BeforeEach
    void seatTheTeam() {
        team = new TestTeam(files, RecordingDestination.PREFIX);
        lead = team.lead;
        claims = team.claims;
        fraud = team.fraud;
        idle.runUntilIdle();
    }

    @AfterEach
    void dismissTheTeam() {
        team.close();
        idle.runUntilIdle();
    }

    void aliceAsks(String text) {
        id = conversations.open(team.channel, ALICE, text);
    }

    void aliceReplies(String text) {
        conversations.write(id, ALICE, text);
    }

    /** Alice writes in the outside thread whose root is {@code 1}. */
    void alicePosts(String outsideId, String text) {
        threads.receive(new Incoming(team.channel, "1", outsideId, ALICE, text, false));
        stored().forEach(summary -> id = summary.id());
    }

    void aliceEdits(String outsideId, String version, String text) {
        threads.edit(new Incoming(team.channel, "1", outsideId, ALICE, text, false, version));
    }

    List<Summary> stored() {
        return transcripts.list(new Reader(Set.of(team.channel), Set.of(), Set.of()), Filter.NONE, null, 10);
    }

    List<String> transcript() {
        return transcripts.messages(id).stream()
                .map(message -> message.author().name() + ": " + message.text())
                .toList();
    }

    List<String> notices() {
        return transcripts.notices(id).stream().map(Notice::text).toList();
    }

    List<Trace> turnsOf(ScriptedAgent agent) {
        return traces.of(id).stream()
                .filter(trace -> trace.agent().equals(TestTeam.name(agent)))
                .toList();
    }

    Outcome outcome() {
        return transcripts.summary(id).outcome();
    }
}
