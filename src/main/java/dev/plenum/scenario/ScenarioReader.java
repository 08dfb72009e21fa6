package dev.plenum.scenario;

import dev.plenum.core.Author;
import dev.plenum.core.ChannelId;
import dev.plenum.core.EnsName;
import dev.plenum.core.Failure;
import dev.plenum.core.Mode;
import dev.plenum.core.Outcome;
import dev.plenum.core.Refusal;
import dev.plenum.core.Role;
import dev.plenum.knowledge.Passage;
import dev.plenum.rules.conversation.Event;
import dev.plenum.scenario.Expectations.At;
import dev.plenum.scenario.Scenario.Line;
import dev.plenum.team.Agent;
import dev.plenum.team.Channel;
import dev.plenum.team.Team;
import dev.plenum.team.file.LoadedTeam;
import dev.plenum.team.file.yaml.Remarks;
import dev.plenum.team.file.yaml.YamlReader;
import dev.plenum.team.file.yaml.YamlValue;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a scenario file. A refusal lists every problem with its line. */
final class ScenarioReader {
    private static final List<String> TOP = List.of("name", "channel", "mode", "script", "expect", CarriedAnswers.KEY);
    private static final List<String> KINDS = List.of("person", "app", "agent", "wait", "do", "budget");
    private static final List<String> LINE =
            List.of("person", "app", "agent", "wait", "do", "budget", "says", "fails", "awaits", "stops");
    private static final List<String> EXPECT =
            List.of("called", "not_called", "outcome", "conclusion_contains", "conclusion_contains_any", "max_turns");

    private final Channel channel;

    private ScenarioReader(Channel channel) {
        this.channel = channel;
    }

    static Scenario read(String file, String defaultName, String text, LoadedTeam team) {
        Remarks remarks = new Remarks(line -> file + ":" + line + ": ");
        try {
            YamlValue root = YamlReader.read(
                    text, team.limits().teamFile(), team.limits().teamFileDepth(), remarks);
            Map<EnsName, List<Passage>> verified =
                    CarriedAnswers.read(items(root.entries(TOP), CarriedAnswers.KEY), team.team());
            Optional<Scenario> scenario = channel(
                            root, team.withDocumentsFor(verified.keySet()).team())
                    .map(channel -> new ScenarioReader(channel).scenario(file, defaultName, root, verified));
            if (remarks.problems().isEmpty()) {
                return scenario.orElseThrow();
            }
        } catch (Remarks.Unreadable e) {
            // Its reason is among the problems.
        }
        throw Refusal.invalid(String.join("\n", remarks.problems()));
    }

    private Scenario scenario(String file, String defaultName, YamlValue root, Map<EnsName, List<Passage>> verified) {
        Map<String, YamlValue> top = root.entries();
        String name = given(top, "name")
                .flatMap(YamlValue::text)
                .filter(text -> !text.isEmpty())
                .map(text -> text.replaceAll("\\s+", " "))
                .orElse(defaultName);
        Mode mode = given(top, "mode")
                .flatMap(value -> oneOf(value, List.of(Mode.values())))
                .orElse(null);
        List<Line> script = script(root);
        Map<String, YamlValue> expect =
                given(top, "expect").map(value -> value.entries(EXPECT)).orElse(Map.of());
        return new Scenario(file, name, channel, mode, script, expectations(expect), verified);
    }

    private static Optional<Channel> channel(YamlValue root, Team team) {
        Optional<YamlValue> named = given(root.entries(), "channel");
        if (named.isEmpty() && team.channels().size() == 1) {
            return team.channels().values().stream().findFirst();
        }
        Optional<Channel> channel =
                named.flatMap(YamlValue::text).map(ChannelId::new).flatMap(team::channel);
        if (channel.isEmpty()) {
            named.orElse(root)
                    .reject(
                            team.channels().isEmpty()
                                    ? "The team has no channel to play this in. Add one to the team file."
                                    : "Give one of the team's channels as \"channel\": "
                                            + listed(team.channels().keySet()) + ".");
        }
        return channel;
    }

    private List<Line> script(YamlValue root) {
        Optional<YamlValue> script = given(root.entries(), "script");
        List<YamlValue> items = script.map(YamlValue::items).orElse(List.of());
        if (items.isEmpty()) {
            script.orElse(root).reject("A scenario needs a \"script\" with at least one line.");
        }
        List<Optional<Line>> lines = items.stream().map(this::line).toList();
        if (!lines.isEmpty()
                && lines.get(0)
                        .filter(first -> !(first instanceof Scenario.Writes))
                        .isPresent()) {
            items.get(0).reject("The first line must be a person's or an app's.");
        }
        return lines.stream().flatMap(Optional::stream).toList();
    }

    private Optional<Line> line(YamlValue item) {
        Map<String, YamlValue> keys = item.entries(LINE);
        List<String> kinds = KINDS.stream().filter(keys::containsKey).toList();
        if (kinds.size() != 1) {
            item.reject("Each line starts with \"- \" and has exactly one of " + listed(KINDS) + ".");
            return Optional.empty();
        }
        String kind = kinds.get(0);
        YamlValue value = Objects.requireNonNull(keys.get(kind));
        YamlValue says = keys.get("says");
        YamlValue fails = keys.get("fails");
        int number = item.line();
        if (kind.equals("budget") || keys.containsKey("stops")) {
            if (!Set.of("budget", "stops").containsAll(keys.keySet())) {
                item.reject("A line with \"budget\" may have \"stops\", and no other line may. It takes no other key.");
                return Optional.empty();
            }
            List<EnsName> stops = each(keys, "stops", ScenarioReader::ensName).stream()
                    .map(At::value)
                    .toList();
            return oneOf(value, List.of("conversation", "day"))
                    .map(budget -> new Scenario.RunsOut(number, budget.equals("day"), stops));
        }
        YamlValue awaits = keys.get("awaits");
        if (awaits != null) {
            if (!kind.equals("agent") || keys.size() != 2) {
                item.reject("A line with \"awaits\" has \"agent\" and no other key.");
                return Optional.empty();
            }
            return oneOf(awaits, List.of("approval"))
                    .flatMap(approval -> ensName(value))
                    .map(agent -> new Scenario.AwaitsApproval(number, agent));
        }
        if (kind.equals("wait") || kind.equals("do")) {
            if (says != null || fails != null) {
                item.reject("A line with \"" + kind + "\" takes no other key.");
            }
            return kind.equals("wait")
                    ? seconds(value).map(time -> new Scenario.Waits(number, time))
                    : oneOf(value, List.of("conclude", "cancel"))
                            .map(act -> new Scenario.Does(
                                    number, act.equals("cancel") ? new Event.Cancel() : new Event.ConcludeNow()));
        }
        boolean isAgent = kind.equals("agent");
        if (isAgent && fails != null && says == null) {
            return ensName(value)
                    .flatMap(agent -> oneOf(fails, List.of(Failure.Cause.values()))
                            .map(cause -> new Scenario.Fails(number, agent, cause)));
        }
        if (says == null || fails != null) {
            item.reject(
                    isAgent
                            ? "An agent's line needs either \"says\" or \"fails\"."
                            : "This line needs \"says\", and cannot have \"fails\".");
            return Optional.empty();
        }
        return says.verbatim().flatMap(text -> {
            if (says.isNull() && text.isEmpty()) {
                says.reject("There is no text. Put text that starts with # in quotes.");
            }
            return isAgent
                    ? ensName(value).map(agent -> new Scenario.Replies(number, agent, text))
                    : words(value).map(name -> new Scenario.Writes(number, author(kind, name), text, List.of()));
        });
    }

    private Author author(String kind, String name) {
        Set<EnsName> agents = channel.roster().roles().keySet();
        if (kind.equals("app")) {
            return Author.app(name, name, agents);
        }
        return channel.agents().stream()
                .filter(agent -> agent.role() == Role.HUMAN)
                .map(Agent::name)
                .filter(human -> name.equalsIgnoreCase(human.value()) || name.equalsIgnoreCase(human.shortName()))
                .findFirst()
                .map(human -> Author.pairedPerson("user:" + human, human))
                .orElseGet(() -> Author.person("user:" + name, name, agents));
    }

    private static Expectations expectations(Map<String, YamlValue> expect) {
        List<String> outcomes = Stream.concat(
                        Stream.of(Outcome.values()).map(Outcome::toString), Stream.of(Expectations.OPEN))
                .toList();
        return new Expectations(
                each(expect, "called", ScenarioReader::ensName),
                each(expect, "not_called", ScenarioReader::ensName),
                given(expect, "outcome").flatMap(value -> placed(value, oneOf(value, outcomes))),
                each(expect, "conclusion_contains", ScenarioReader::words),
                each(expect, "conclusion_contains_any", ScenarioReader::words),
                given(expect, "max_turns").flatMap(value -> placed(value, turns(value))));
    }

    private static <T> List<At<T>> each(
            Map<String, YamlValue> keys, String key, Function<YamlValue, Optional<T>> reader) {
        return items(keys, key).stream()
                .flatMap(item -> placed(item, reader.apply(item)).stream())
                .toList();
    }

    private static List<YamlValue> items(Map<String, YamlValue> keys, String key) {
        return given(keys, key).map(YamlValue::items).orElse(List.of());
    }

    private static <T> Optional<At<T>> placed(YamlValue value, Optional<T> read) {
        return read.map(found -> new At<>(value.line(), found));
    }

    private static Optional<YamlValue> given(Map<String, YamlValue> keys, String key) {
        return Optional.ofNullable(keys.get(key)).filter(value -> !value.isNull());
    }

    private static Optional<String> words(YamlValue value) {
        return expect(value, value.text().filter(text -> !text.isEmpty()), "some text");
    }

    private static Optional<EnsName> ensName(YamlValue value) {
        return expect(
                value, value.text().flatMap(EnsName::parse), "one agent's full name, such as claims.acme.137.6022.eth");
    }

    private static Optional<Integer> turns(YamlValue value) {
        return expect(
                value,
                value.text().filter(text -> text.matches("\\d{1,8}")).map(Integer::valueOf),
                "a whole number of turns, in at most 8 digits");
    }

    private static Optional<Duration> seconds(YamlValue value) {
        return expect(
                value,
                value.text()
                        .filter(text -> text.matches("\\d{1,8}(\\.\\d{1,3})?"))
                        .map(text -> Duration.parse("PT" + text + "S")),
                "a number of seconds, in at most 8 digits and 3 decimals");
    }

    private static <T> Optional<T> oneOf(YamlValue value, List<T> choices) {
        return expect(
                value,
                value.text()
                        .flatMap(text -> choices.stream()
                                .filter(choice -> choice.toString().equalsIgnoreCase(text))
                                .findFirst()),
                "one of " + listed(choices).toLowerCase(Locale.ROOT));
    }

    private static <T> Optional<T> expect(YamlValue value, Optional<T> read, String wanted) {
        if (read.isEmpty()) {
            value.reject(
                    "Expected %s, not \"%.80s\".".formatted(wanted, value.text().orElse("")));
        }
        return read;
    }

    private static String listed(Collection<?> choices) {
        return choices.stream().map(Object::toString).collect(Collectors.joining(", "));
    }
}
