package dev.plenum.app.cost;

import dev.plenum.app.OwnAgents;
import dev.plenum.app.ReadPolicy;
import dev.plenum.app.conversations.TranscriptAccess;
import dev.plenum.app.cost.CostReport.Part;
import dev.plenum.core.Budget;
import dev.plenum.core.ChannelId;
import dev.plenum.core.EnsName;
import dev.plenum.core.Refusal;
import dev.plenum.core.Spend;
import dev.plenum.core.Storable;
import dev.plenum.engine.cost.Ledger;
import dev.plenum.engine.cost.Ledger.Daily;
import dev.plenum.engine.cost.Ledger.Share;
import dev.plenum.engine.store.ConversationSummary;
import dev.plenum.history.search.Transcripts;
import dev.plenum.identity.Caller;
import dev.plenum.team.Team;
import dev.plenum.team.TeamDirectory;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reading costs: all of what the caller reads whole, and elsewhere the share of their own agents. What is left of a
 * budget gives away everyone's spending, so it is only for those who read the whole.
 */
@ApplicationScoped
@Transactional
public class CostAccess {
    private static final int USUAL_DAYS = 30;
    private static final int MOST_DAYS = 366;

    private final Ledger ledger;
    private final Transcripts transcripts;
    private final TranscriptAccess reading;
    private final TeamDirectory directory;
    private final Clock clock;

    CostAccess(Ledger ledger, Transcripts transcripts, TranscriptAccess reading, TeamDirectory directory, Clock clock) {
        this.ledger = ledger;
        this.transcripts = transcripts;
        this.reading = reading;
        this.directory = directory;
        this.clock = clock;
    }

    public CostReport.OfConversation of(Caller caller, UUID id) {
        boolean whole = seesWholeCost(caller, transcripts.summary(id));
        OwnAgents theirs = reading.ownAgents(caller, id);
        List<Share> visible = ledger.sharesOf(id).stream()
                .filter(share -> whole || theirs.includeInTurn(share.agent(), share.turn()))
                .toList();
        List<Part> agents = Part.of(visible, Share::agent, Share::cost);
        return new CostReport.OfConversation(Part.sum(agents), agents);
    }

    /** Takes what was typed, any of which may be blank. A channel or an agent need not exist any more. */
    public CostReport report(
            Caller caller,
            @Nullable String from,
            @Nullable String to,
            @Nullable String channel,
            @Nullable String agent) {
        LocalDate last = given(to).map(text -> day("to", text)).orElseGet(this::today);
        LocalDate first = given(from).map(text -> day("from", text)).orElseGet(() -> last.minusDays(USUAL_DAYS - 1));
        if (first.isAfter(last) || first.isBefore(last.minusDays(MOST_DAYS - 1))) {
            throw Refusal.invalid(
                    "A period has 1 to " + MOST_DAYS + " days, and cannot run from " + first + " to " + last + ".");
        }
        ChannelId onlyChannel =
                given(channel).map(Storable::text).map(ChannelId::new).orElse(null);
        EnsName onlyAgent = given(agent).map(CostAccess::agent).orElse(null);
        Team team = directory.current();
        Set<EnsName> theirs = ReadPolicy.agentsOf(caller, team);
        Set<ChannelId> whole = ReadPolicy.wholeChannels(caller, team);
        List<Daily> visible = ledger.between(first, last, onlyChannel, onlyAgent).stream()
                .filter(row -> caller.isOperator()
                        || whole.contains(row.channel())
                        || (theirs.contains(row.agent()) && !row.ofPredecessor()))
                .toList();
        List<Part> days = Part.of(visible, Daily::day, Daily::cost).stream()
                .sorted(Comparator.comparing(Part::name))
                .toList();
        return new CostReport(
                first,
                last,
                Part.sum(days),
                days,
                Part.of(visible, Daily::channel, Daily::cost),
                Part.of(visible, Daily::agent, Daily::cost));
    }

    /** Its own budgets, then its channel's for today. */
    public List<BudgetLeft> budgetsOf(Caller caller, UUID id) {
        ConversationSummary summary = transcripts.summary(id);
        ChannelId channel = summary.channel();
        boolean whole = seesWholeCost(caller, summary);
        Spend limit = budgetOf(channel).perConversation();
        List<BudgetLeft> own = whole && !limit.equals(Spend.ZERO)
                ? BudgetLeft.of("conversation", limit, transcripts.spentSinceOpening(id))
                : List.of();
        return Stream.concat(own.stream(), budgetsOf(caller, channel).stream()).toList();
    }

    public List<BudgetLeft> budgetsOf(Caller caller, ChannelId channel) {
        if (!ReadPolicy.coversAllOf(caller, directory.current().presentOrRemoved(channel))) {
            return List.of();
        }
        Budget budget = budgetOf(channel);
        return budget.limitsTheDay()
                ? BudgetLeft.of("day", budget.perDay(), ledger.ofChannelOn(channel, today()))
                : List.of();
    }

    private boolean seesWholeCost(Caller caller, ConversationSummary summary) {
        boolean byChannel = summary.direct()
                ? caller.isOperator()
                : ReadPolicy.coversAllOf(caller, directory.current().presentOrRemoved(summary.channel()));
        return byChannel || reading.read(caller, summary.id()).whole();
    }

    private Budget budgetOf(ChannelId channel) {
        return directory.current().presentOrRemoved(channel).settings().budget();
    }

    private LocalDate today() {
        return LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC);
    }

    private static Optional<String> given(@Nullable String typed) {
        return Optional.ofNullable(StringUtils.stripToNull(typed));
    }

    private static EnsName agent(String name) {
        return EnsName.parse(name)
                .orElseThrow(() -> Refusal.invalid("agent must be a full name, such as claims.acme.eth."));
    }

    private static LocalDate day(String field, String text) {
        try {
            // Java's years go further than PostgreSQL's.
            return LocalDate.parse(text.matches("[1-9]\\d{3}-.*") ? text : "");
        } catch (DateTimeParseException e) {
            throw Refusal.invalid(field + " must be a day, such as 2026-01-31.");
        }
    }
}
