package dev.plenum.scenario;

import dev.plenum.core.Author;
import dev.plenum.core.EnsName;
import dev.plenum.core.Message;
import dev.plenum.core.Mode;
import dev.plenum.core.Refusal;
import dev.plenum.core.Reply;
import dev.plenum.core.Role;
import dev.plenum.core.Wording;
import dev.plenum.platform.http.Deadline;
import dev.plenum.runtime.AgentRuntime;
import dev.plenum.runtime.Answer;
import dev.plenum.runtime.Call;
import dev.plenum.team.Agent;
import dev.plenum.team.Channel;
import dev.plenum.team.file.LoadedTeam;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** Puts a past question to a team in memory, and writes down what happens as a scenario. */
public final class Rehearsal {
    private final LoadedTeam team;
    private final Question question;
    private final Simulation run;
    private final List<Map<String, Object>> script = new ArrayList<>();
    private final Set<EnsName> replied = new LinkedHashSet<>();

    /**
     * @param messages of people and apps, ending with the question itself
     * @param oldAnswer empty if there was none
     */
    public record Question(UUID conversation, Channel channel, Mode mode, List<Message> messages, String oldAnswer) {}

    Rehearsal(LoadedTeam team, Question question, Instant now, Surroundings surroundings) {
        this.team = team;
        this.question = question;
        Expectations none =
                new Expectations(List.of(), List.of(), Optional.empty(), List.of(), List.of(), Optional.empty());
        // With the old id, a search of the channel's past leaves the old answer out.
        this.run = new Simulation(
                question.conversation(),
                team,
                new Scenario("", "", question.channel(), question.mode(), List.of(), none, Map.of()),
                now,
                surroundings);
    }

    Rehearsed play(AgentRuntime runtime, Deadline deadline) {
        Player player = new LivePlayer(run, call -> ask(runtime, call, deadline));
        int asked = 0;
        try {
            for (Message message : question.messages()) {
                String text = textOf(message);
                script.add(Script.written(message.author(), question.channel(), text));
                asked = run.state().lastSeq() + 1;
                player.play(new Scenario.Writes(0, message.author(), text, message.attachments()));
            }
            player.finish(false);
        } catch (Derailed stopped) {
            return Rehearsed.failed(stopped.brief, run.meter.calls(), run.meter.cost());
        } catch (Refusal stopped) {
            return Rehearsed.failed(stopped.getMessage(), run.meter.calls(), run.meter.cost());
        }
        return resultAfter(asked);
    }

    /** Where only a mention reopens a thread, the team would not hear a later question without one. */
    private String textOf(Message message) {
        boolean needsMention = !script.isEmpty()
                && !run.state().isOpen()
                && question.channel().openers().mentionOnly()
                && !Simulation.BOT_MENTION.matcher(message.text()).find();
        return (needsMention ? "@plenum " : "") + message.text();
    }

    private Answer ask(AgentRuntime runtime, Call call, Deadline deadline) {
        if (deadline.isOver()) {
            throw new Derailed(
                    "The team had no answer after " + deadline.allowed().toMinutes() + " minutes.");
        }
        if (call.context().journal().isOutOfBudget()) {
            throw new Derailed("The channel's budget ran out before the team had an answer.");
        }
        EnsName agent = call.agent().name();
        boolean atTick = run.state().turnOf(agent).filter(run.report()::isTick).isPresent();
        Answer answer = runtime.answer(call.within(Collections.min(List.of(call.timeout(), deadline.remaining()))));
        // A recorded run passes at a tick by itself.
        if (answer instanceof Answer.Replied reply
                && !(atTick && Reply.of(reply.text()).isPass())) {
            replied.add(agent);
            script.add(Script.line(
                    "agent", agent.value(), "says", Reply.of(reply.text()).text()));
        }
        return answer;
    }

    private Rehearsed resultAfter(int asked) {
        List<Message> replies = run.report().messages().stream()
                .filter(message -> message.seq() > asked && message.author().kind() == Author.Kind.AGENT)
                .toList();
        Optional<Message> answer = RunReport.lastConclusion(replies, run.state().answers())
                .or(() -> RunReport.lastConclusion(replies, List.of()));
        return new Rehearsed(
                replies.stream().map(Rehearsed.Said::of).toList(),
                answer.map(Rehearsed.Said::of).orElse(null),
                run.outcome(),
                null,
                run.deniedTools(),
                run.meter.calls(),
                run.meter.cost(),
                answer.isPresent() ? scenario() : null,
                run.verifiedAnswersCited().stream()
                        .map(keys -> keys.get("agent"))
                        .distinct()
                        .toList());
    }

    private String scenario() {
        Channel channel = question.channel();
        Map<String, Object> expect = new LinkedHashMap<>();
        Stream<EnsName> calledIn = channel.agents().stream()
                .filter(agent -> agent.role() == Role.HUMAN)
                .map(Agent::name)
                .filter(human -> run.report().whyCalled(human).isPresent());
        expect.put("called", Recording.withoutFacilitator(Stream.concat(replied.stream(), calledIn), channel));
        expect.put("outcome", run.outcome());
        expect.put(
                "conclusion_contains",
                Stream.ofNullable(run.report().conclusion())
                        // Else its words are about the call that was not made.
                        .filter(conclusion -> run.deniedTools().isEmpty())
                        .flatMap(this::newWords)
                        .limit(1)
                        .toList());
        expect.put("max_turns", Recording.roomFor(run.report().turns()));
        expect.values().removeIf(List.of()::equals);
        Map<String, Object> file =
                Recording.head(question.messages().get(question.messages().size() - 1), channel, question.mode());
        file.put("script", script);
        file.put("expect", expect);
        file.put(CarriedAnswers.KEY, run.verifiedAnswersCited());
        file.values().removeIf(List.of()::equals);
        return Recording.checked(file, new Scenarios(team));
    }

    /** First those that the old answer lacks, so that it would fail. Figures outlast a rewording best. */
    private Stream<String> newWords(String conclusion) {
        String old = question.oldAnswer().toLowerCase(Locale.ROOT);
        return conclusion
                .lines()
                .takeWhile(line ->
                        !line.equals(Wording.of("sources.cited")) && !line.equals(Wording.of("sources.consulted")))
                .flatMap(Recording::words)
                .sorted(Comparator.<String, Boolean>comparing(old::contains)
                        .thenComparing(word -> !word.matches(".*\\d.*"))
                        .thenComparing(word -> -word.length()));
    }
}
