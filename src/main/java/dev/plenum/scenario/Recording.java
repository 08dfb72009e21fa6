package dev.plenum.scenario;

import dev.plenum.core.EnsName;
import dev.plenum.core.Message;
import dev.plenum.core.Mode;
import dev.plenum.core.Outcome;
import dev.plenum.core.Refusal;
import dev.plenum.engine.store.ConversationSummary;
import dev.plenum.engine.store.Trace;
import dev.plenum.history.explain.History;
import dev.plenum.rules.conversation.Why;
import dev.plenum.team.Agent;
import dev.plenum.team.Channel;
import dev.plenum.team.file.yaml.YamlWriter;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Turns a conversation into a scenario that expects what happened in it. Private whispers are left out. */
public final class Recording {
    private static final String HEADER = "# Run it with: plenum test TEAM_FILE THIS_FILE\n";
    private static final String FAILS =
            "# This fails on today's team. Its agents, its settings or the messages may have changed since. Run it to see where.\n";
    private static final int LONGEST_NAME = 70;
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]{2,30}");

    private Recording() {}

    /** @param team plays the scenario, to find the shortest script that passes */
    public static String of(ConversationSummary summary, Channel channel, History history, Scenarios team) {
        List<Message> thread = history.thread();
        if (thread.isEmpty()) {
            throw Refusal.conflict("Every message of this conversation was deleted, so there is nothing to test.");
        }
        if (!summary.working().isEmpty()) {
            throw Refusal.conflict(
                    summary.working().get(0) + " is still at work. Save the conversation once it has answered.");
        }
        Map<String, Object> file = head(thread.get(0), channel, history.mode());
        List<Map<String, Object>> brief = Script.brief(history, channel);
        if (history.has(Why.EXPIRED) && summary.outcome() == Outcome.EXPIRED) {
            // Else an agent that never answered would be one whose line is missing.
            brief.add(Map.of("wait", channel.timing().expireAfter().toSeconds()));
        }
        file.put("script", brief);
        file.put("expect", expectations(summary, channel, history, thread));
        String shortest = HEADER + YamlWriter.write(file);
        if (passes(shortest, team)) {
            return shortest;
        }
        file.put("script", Script.exact(history, channel));
        String exact = HEADER + YamlWriter.write(file);
        return passes(exact, team) ? exact : FAILS + shortest;
    }

    static Map<String, Object> head(Message question, Channel channel, Mode mode) {
        Map<String, Object> file = new LinkedHashMap<>();
        file.put("name", StringUtils.abbreviate(StringUtils.normalizeSpace(question.caption()), LONGEST_NAME));
        file.put("channel", channel.id().value());
        if (mode != channel.mode()) {
            file.put("mode", mode.toString());
        }
        return file;
    }

    /** As text, whose first line says so if it fails. */
    static String checked(Map<String, Object> file, Scenarios team) {
        String text = HEADER + YamlWriter.write(file);
        return passes(text, team) ? text : FAILS + text;
    }

    static List<String> withoutFacilitator(Stream<EnsName> agents, Channel channel) {
        return agents.filter(agent -> !channel.roster().facilitator().equals(Optional.of(agent)))
                .map(EnsName::value)
                .toList();
    }

    /** With room for a live model to take a longer way. */
    static long roomFor(long turns) {
        return turns + Math.max(2, turns / 2);
    }

    private static boolean passes(String scenario, Scenarios team) {
        try {
            return team.failures(scenario).isEmpty();
        } catch (Refusal unreadable) {
            return false;
        }
    }

    private static Map<String, Object> expectations(
            ConversationSummary summary, Channel channel, History history, List<Message> thread) {
        List<EnsName> turns = history.turns().stream()
                .map(History.Taken::trace)
                .filter(trace -> trace.startedAt() != null)
                .map(Trace::agent)
                .toList();
        Set<EnsName> called = new LinkedHashSet<>(turns);
        history.reasons().stream()
                .filter(reason -> reason.why() == Why.CALLED_IN)
                .forEach(reason -> called.addAll(reason.agents()));
        // A turn that was called off before it began does begin in a scenario, and a live run has its sub-agents.
        Set<EnsName> involved = new LinkedHashSet<>(called);
        history.turns().forEach(turn -> involved.add(turn.trace().agent()));
        history.reasons().stream()
                .filter(reason -> reason.why() == Why.DELEGATED)
                .forEach(reason -> involved.addAll(reason.agents()));
        Map<String, Object> expect = new LinkedHashMap<>();
        expect.put("called", withoutFacilitator(called.stream(), channel));
        expect.put(
                "not_called",
                channel.agents().stream()
                        .map(Agent::name)
                        .filter(agent -> !involved.contains(agent))
                        .map(EnsName::value)
                        .toList());
        expect.put("outcome", Objects.toString(summary.outcome(), Expectations.OPEN));
        if (summary.outcome() == Outcome.CONCLUDED && !history.has(Why.NO_CONCLUSION)) {
            expect.put("conclusion_contains", keyWords(thread, history.answers()));
        }
        expect.put("max_turns", roomFor(turns.size()));
        expect.values().removeIf(List.of()::equals);
        return expect;
    }

    /** Of the conclusion's words, the longest that others used too: a live model will not repeat a whole sentence. */
    private static List<String> keyWords(List<Message> thread, List<Integer> answers) {
        Message conclusion = RunReport.lastConclusion(thread, answers).orElse(null);
        if (conclusion == null) {
            return List.of();
        }
        Set<String> theirs = thread.stream()
                .filter(message -> !message.author().equals(conclusion.author()))
                .flatMap(message -> words(message.text()))
                .collect(Collectors.toSet());
        return words(conclusion.text())
                .sorted(Comparator.<String, Boolean>comparing(theirs::contains)
                        .thenComparing(String::length)
                        .reversed())
                .limit(1)
                .toList();
    }

    static Stream<String> words(String text) {
        return WORD.matcher(text).results().map(word -> word.group().toLowerCase(Locale.ROOT));
    }
}
