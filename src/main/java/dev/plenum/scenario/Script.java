package dev.plenum.scenario;

import dev.plenum.core.Author;
import dev.plenum.core.EnsName;
import dev.plenum.core.Message;
import dev.plenum.core.Reply;
import dev.plenum.engine.store.TimedReason;
import dev.plenum.engine.store.Trace;
import dev.plenum.history.explain.History;
import dev.plenum.rules.conversation.Reason;
import dev.plenum.rules.conversation.Why;
import dev.plenum.team.Channel;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** The lines that make a stored conversation happen again, in the order of the reasons that the rules gave. */
final class Script {
    /** In a brief script, gaps shorter than this are added to the next. */
    private static final Duration SHORTEST_WAIT = Duration.ofSeconds(10);

    private static final Set<Why> OPENINGS = Set.of(Why.OPENED, Why.REOPENED, Why.UNANSWERED);
    private static final Set<Why> BUDGETS = Set.of(Why.CONVERSATION_BUDGET, Why.DAILY_BUDGET, Why.DAY_SPENT);
    private static final Set<Why> TIMERS = Set.of(Why.TIME_TO_CONCLUDE, Why.EXPIRED, Why.WAITED_IN_VAIN);

    /**
     * @param place of the first reason that it led to or, if it left none, of the last before it
     * @param keys none for a moment that the clock must reach
     */
    private record Line(int place, boolean leftNoReason, Instant at, Map<String, Object> keys) {}

    private final History history;
    private final List<TimedReason> reasons;
    private final boolean exact;
    private final List<Line> lines = new ArrayList<>();

    private Script(History history, Channel channel, boolean exact) {
        this.history = history;
        this.reasons = history.timedReasons();
        this.exact = exact;
        addPeople(channel);
        history.turns().forEach(this::addTurn);
        addEvents();
    }

    /** Without passes at ticks, and with waits only if a timer had a say. */
    static List<Map<String, Object>> brief(History history, Channel channel) {
        return new Script(history, channel, false).inOrder();
    }

    /** With every pass and every gap, for when the timing decided what happened. */
    static List<Map<String, Object>> exact(History history, Channel channel) {
        return new Script(history, channel, true).inOrder();
    }

    /** What was typed in the dashboard reopens without a mention, which a scenario's line has to spell out. */
    private String textOf(Message message, boolean needsMention) {
        boolean reopened = history.reasons().stream()
                .anyMatch(reason -> reason.seq() == message.seq()
                        && (reason.why() == Why.REOPENED || reason.why() == Why.UNANSWERED));
        return needsMention
                        && reopened
                        && !Simulation.BOT_MENTION.matcher(message.text()).find()
                ? "@plenum " + message.text()
                : message.text();
    }

    private void addPeople(Channel channel) {
        boolean needsMention = channel.openers().mentionOnly() || history.has(Why.CANCELLED);
        for (Message message : history.thread()) {
            Author.Kind kind = message.author().kind();
            if (kind == Author.Kind.PERSON || kind == Author.Kind.APP) {
                lines.add(new Line(
                        placeOf(message.seq()),
                        false,
                        message.createdAt(),
                        written(message.author(), channel, textOf(message, needsMention))));
            }
        }
    }

    private void addTurn(History.Taken turn) {
        Trace trace = turn.trace();
        String agent = trace.agent().value();
        Map<String, Object> keys = switch (trace.outcome()) {
            case "replied" -> line("agent", agent, "says", replyOf(turn));
            // The player passes at a tick by itself.
            case "passed" -> turn.why() == Why.TICK && !exact ? Map.of() : line("agent", agent, "says", Reply.PASS);
            case "failed", "skipped" ->
                line("agent", agent, "fails", turn.cause().name().toLowerCase(Locale.ROOT));
            default -> Map.of();
        };
        if (!keys.isEmpty()) {
            Instant end = Objects.requireNonNull(trace.finishedAt());
            boolean silent = turn.replySeq() == 0;
            lines.add(new Line(silent ? lastBefore(turn, end) : placeOf(turn.replySeq()), silent, end, keys));
        }
    }

    private String replyOf(History.Taken turn) {
        return Optional.ofNullable(turn.trace().reply())
                .or(() -> history.messages().stream()
                        .filter(message -> message.seq() == turn.replySeq())
                        .findFirst()
                        .map(posted -> Reply.withMarkers(posted.text(), turn.unpostedMarkers())))
                .orElse("(deleted)");
    }

    private int placeOf(int seq) {
        return IntStream.range(0, reasons.size())
                .filter(place -> reason(place).seq() >= seq)
                .findFirst()
                .orElse(reasons.size());
    }

    /** Where the times are equal, a turn still ends after its own waking and after all that it saw. */
    private int lastBefore(History.Taken turn, Instant end) {
        int seen = placeOf(turn.seenUpTo());
        return IntStream.range(0, reasons.size())
                .filter(place -> reasons.get(place).at().isBefore(end)
                        || Objects.equals(reason(place).turn(), turn.trace().number())
                        || (place == seen && reason(place).seq() == turn.seenUpTo()))
                .max()
                .orElse(0);
    }

    /** The rules give the reason for concluding more than once in an opening, and only the first is the act. */
    private void addEvents() {
        boolean asked = false;
        boolean spent = false;
        for (int place = 0; place < reasons.size(); place++) {
            Reason reason = reason(place);
            Why why = reason.why();
            if (OPENINGS.contains(why)) {
                asked = false;
                spent = false;
            } else if (why == Why.AWAITS_APPROVAL) {
                add(place, line("agent", reason.agents().get(0).value(), "awaits", "approval"));
            } else if (why == Why.CANCELLED || why == Why.THREAD_LOST || why == Why.OVERTAKEN) {
                add(place, Map.of("do", "cancel"));
            } else if (why == Why.ASKED_TO_CONCLUDE && !asked) {
                asked = true;
                if (reason.seq() == 0) {
                    add(place, Map.of("do", "conclude"));
                }
            } else if (BUDGETS.contains(why) && !spent) {
                spent = true;
                add(place, budgetLine(place));
            } else if (exact && (why == Why.TICK || TIMERS.contains(why))) {
                add(place, Map.of());
            }
        }
    }

    private Map<String, Object> budgetLine(int place) {
        Why why = reason(place).why();
        // A question that is turned away has its turns called off first.
        int step = why == Why.DAY_SPENT ? -1 : 1;
        List<String> stops = IntStream.iterate(
                        place + step, next -> next >= 0 && next < reasons.size(), next -> next + step)
                .mapToObj(this::reason)
                .takeWhile(reason -> reason.why() == Why.NO_BUDGET_LEFT && reason.turn() != null)
                .flatMap(reason -> reason.agents().stream())
                .map(EnsName::value)
                .toList();
        Map<String, Object> keys =
                line("budget", why == Why.CONVERSATION_BUDGET ? "conversation" : "day", "stops", stops);
        keys.values().removeIf(List.of()::equals);
        return keys;
    }

    private void add(int place, Map<String, Object> keys) {
        lines.add(new Line(place, false, reasons.get(place).at(), keys));
    }

    private Reason reason(int place) {
        return reasons.get(place).reason();
    }

    private List<Map<String, Object>> inOrder() {
        boolean timed = TIMERS.stream().anyMatch(history::has);
        lines.sort(Comparator.comparing(Line::place)
                .thenComparing(Line::leftNoReason)
                .thenComparing(Line::at));
        List<Map<String, Object>> script = new ArrayList<>();
        Instant clock = history.messages().get(0).createdAt();
        for (Line line : lines) {
            Duration gap = Duration.between(clock, line.at());
            // A budget's line stays next to the one whose turns it stops.
            boolean mayWait = !script.isEmpty() && !line.keys().containsKey("stops");
            if (mayWait && exact && gap.toMillis() > 0) {
                script.add(Map.of("wait", BigDecimal.valueOf(gap.toMillis(), 3)));
                clock = clock.plusMillis(gap.toMillis());
            } else if (mayWait && timed && gap.compareTo(SHORTEST_WAIT) >= 0) {
                script.add(Map.of("wait", gap.toSeconds()));
                clock = clock.plusSeconds(gap.toSeconds());
            }
            if (!line.keys().isEmpty()) {
                script.add(line.keys());
            }
        }
        return script;
    }

    /** An app's name in a scenario is also its id, by which a channel that does not take all apps knows it. */
    static Map<String, Object> written(Author author, Channel channel, String text) {
        return author.kind() == Author.Kind.APP
                ? line("app", channel.openers().allApps() ? author.name() : author.id(), "says", text)
                : line("person", author.name(), "says", text);
    }

    static Map<String, Object> line(String kind, String name, String verb, Object what) {
        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put(kind, name);
        keys.put(verb, what);
        return keys;
    }
}
