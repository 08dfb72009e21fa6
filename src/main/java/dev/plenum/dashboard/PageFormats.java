package dev.plenum.dashboard;

import dev.plenum.app.conversations.StepView;
import dev.plenum.app.conversations.TurnView;
import dev.plenum.app.quality.QualityFigures;
import dev.plenum.core.EnsName;
import dev.plenum.core.EvmAddress;
import dev.plenum.core.Opening;
import dev.plenum.core.Texts;
import dev.plenum.engine.store.ConversationSummary;
import dev.plenum.history.explain.SilentReplies;
import dev.plenum.knowledge.sources.SourceState;
import dev.plenum.onchain.Eip55;
import dev.plenum.rules.conversation.Wait;
import dev.plenum.team.Abilities;
import dev.plenum.team.ToolSource;
import io.quarkus.qute.TemplateExtension;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** How values are written on pages. Each is a property of its first argument, as in {@code {total.grouped}}. */
@TemplateExtension
public final class PageFormats {
    private static final DateTimeFormatter UTC = DateTimeFormatter.ofPattern("d MMM yyyy, HH:mm 'UTC'", Locale.ENGLISH)
            .withZone(ZoneOffset.UTC);
    private static final int HUES = 8;
    private static final String EXPERTISE = "expertise";

    private PageFormats() {}

    /** For a path segment or a query value. */
    public static String url(Object value) {
        return Texts.percentEncoded(value.toString());
    }

    public static String utc(Instant time) {
        return UTC.format(time);
    }

    public static String inZone(Instant time, String zone) {
        return DateTimeFormatter.ofPattern("EEE d MMM yyyy, HH:mm", Locale.ENGLISH)
                .format(time.atZone(ZoneId.of(zone)));
    }

    public static String grouped(Number number) {
        return String.format(Locale.ENGLISH, "%,d", number.longValue());
    }

    /** To the cent, or below one to three digits, since a call often costs less than a cent. */
    public static String amount(BigDecimal money) {
        BigDecimal rounded = money.compareTo(BigDecimal.ONE) < 0
                ? money.round(new MathContext(3)).stripTrailingZeros()
                : money.setScale(2, RoundingMode.HALF_UP);
        return String.format(Locale.ENGLISH, "%,." + Math.max(2, rounded.scale()) + "f", rounded);
    }

    /** Of the conversations that ended. One among thousands is not shown as none. */
    public static String share(QualityFigures figures, Long part) {
        long percent = Math.round(figures.percent(part));
        return figures.conversations() == 0 ? "–" : percent == 0 && part > 0 ? "<1%" : percent + "%";
    }

    public static String timeToAnswer(QualityFigures figures) {
        return figures.millisToAnswer() == null ? "–" : brief(Duration.ofMillis(figures.millisToAnswer()));
    }

    /** The start of a text that a list has no room for. */
    public static String excerpt(String text) {
        return Opening.of("", text).text();
    }

    public static String fileSize(Number bytes) {
        double kilobytes = bytes.doubleValue() / 1024;
        return kilobytes < 1024
                ? (long) Math.ceil(kilobytes) + " KB"
                : String.format(Locale.ENGLISH, "%.1f MB", kilobytes / 1024).replace(".0 ", " ");
    }

    /** Empty for a step that is not a stage of some round. */
    public static String round(StepView step) {
        return step.kind().equals("stage") ? step.key().replaceFirst("(?s)^.*?(\\d*)$", "$1") : "";
    }

    public static boolean hidesOtherConversations(StepView step) {
        return step.output() == null && step.name().startsWith(ToolSource.CHANNEL_HISTORY + Abilities.Grant.SEPARATOR);
    }

    public static String interval(SourceState source) {
        return brief(Duration.ofSeconds(source.everySeconds()));
    }

    public static String brief(Duration duration) {
        if (duration.toSeconds() < 1) {
            return duration.toMillis() + " ms";
        }
        if (duration.toMinutes() < 1) {
            return String.format(Locale.ENGLISH, "%.1f s", duration.toMillis() / 1e3)
                    .replace(".0 ", " ");
        }
        return duration.toHours() < 1
                ? pair(duration.toMinutes(), "min", duration.toSecondsPart(), "s")
                : pair(duration.toHours(), "h", duration.toMinutesPart(), "min");
    }

    private static String pair(long large, String largeUnit, int small, String smallUnit) {
        return large + " " + largeUnit + (small == 0 ? "" : " " + small + " " + smallUnit);
    }

    public static String initial(Object name) {

        return name.toString()
                .codePoints()
                .filter(Character::isLetterOrDigit)
                .mapToObj(letter -> Character.toString(Character.toUpperCase(letter)))
                .findFirst()
                .orElse("?");
    }

    /** Picks an avatar's colour, which is the same on every page. */
    public static int hue(Object name) {
        return Math.floorMod(name.toString().hashCode(), HUES);
    }

    /** As a form's text area shows a map. A value's later lines are indented, so that they read back as they were. */
    public static String lines(Map<String, String> map) {
        return map.entrySet().stream()
                .map(entry -> entry.getKey() + ": " + entry.getValue().replaceAll("\\R", "\n  "))
                .collect(Collectors.joining("\n"));
    }

    /** Of an agent's attributes, the one that has a field of its own. */
    public static String expertiseText(Map<String, String> attributes) {
        return attributes.getOrDefault(EXPERTISE, "");
    }

    public static String otherLines(Map<String, String> attributes) {
        Map<String, String> others = new LinkedHashMap<>(attributes);
        others.remove(EXPERTISE);
        return lines(others);
    }

    public static String joined(List<?> items) {
        return items.stream().map(Object::toString).collect(Collectors.joining(", "));
    }

    /** As a form's text area shows an agent's tools. */
    public static String grantLines(List<Abilities.Grant> grants) {
        return grants.stream()
                .map(grant -> grant.name()
                        + (grant.approvalWord() == null ? "" : ", approval: " + grant.approvalWord())
                        + (grant.requesters().isEmpty()
                                ? ""
                                : ", requesters: " + String.join(", ", grant.requesters())))
                .collect(Collectors.joining("\n"));
    }

    /** A prompt is fitted again before each call to the model, so its two times span other steps and their waits. */
    public static Duration took(StepView step) {
        return step.kind().equals("prompt") ? Duration.ZERO : Duration.between(step.startedAt(), step.changedAt());
    }

    /** Its outcome, or {@code waiting} while a call of it waits for approval. */
    public static String standing(TurnView turn) {
        return turn.steps().stream().anyMatch(step -> step.status().equals("waiting")) ? "waiting" : turn.outcome();
    }

    /** Without the agents whose turn has stopped for an approval. */
    public static List<EnsName> atWork(ConversationSummary summary) {
        return summary.working().stream()
                .filter(agent -> summary.waiting().stream()
                        .noneMatch(awaited -> awaited.kind() == Wait.Kind.APPROVAL
                                && awaited.agents().contains(agent)))
                .toList();
    }

    /** Empty unless the agent's model has said what it is at. */
    public static String progressOf(ConversationSummary summary, EnsName agent) {
        return summary.progress().getOrDefault(agent, "");
    }

    /** Empty unless its reply was only a marker. */
    public static String silently(TurnView turn) {
        return SilentReplies.explain(turn.template(), turn.outcome(), turn.reply())
                .orElse("");
    }

    public static String checksummed(EvmAddress address) {
        return Eip55.checksummed(address);
    }
}
