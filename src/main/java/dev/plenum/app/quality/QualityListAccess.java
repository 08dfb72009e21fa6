package dev.plenum.app.quality;

import dev.plenum.app.ReadPolicy;
import dev.plenum.app.quality.QualityList.QualitySection;
import dev.plenum.core.ChannelId;
import dev.plenum.core.EnsName;
import dev.plenum.core.Refusal;
import dev.plenum.core.Reply;
import dev.plenum.core.Role;
import dev.plenum.engine.feedback.Reviews;
import dev.plenum.engine.store.RowKey;
import dev.plenum.history.quality.QualityScope;
import dev.plenum.history.quality.Shortfall;
import dev.plenum.history.quality.Shortfalls;
import dev.plenum.history.quality.Shortfalls.Asked;
import dev.plenum.history.quality.Shortfalls.Kind;
import dev.plenum.history.quality.Shortfalls.RatedAnswer;
import dev.plenum.history.quality.Shortfalls.Wanted;
import dev.plenum.history.quality.SimilarQuestions;
import dev.plenum.identity.Caller;
import dev.plenum.team.Agent;
import dev.plenum.team.Channel;
import dev.plenum.team.Team;
import dev.plenum.team.TeamDirectory;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.Clock;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The list to work through: all of it for operators, and for owners what they may read of their own agents' conversations. */
@ApplicationScoped
@Transactional
public class QualityListAccess {
    private static final int SHOWN = 20;
    private static final int MOST_WORDINGS = 3;

    /** How much of a question is compared with others. */
    private static final int COMPARED = 400;

    private final Shortfalls shortfalls;
    private final SimilarQuestions similar;
    private final Reviews reviews;
    private final TeamDirectory directory;
    private final Clock clock;

    QualityListAccess(
            Shortfalls shortfalls, SimilarQuestions similar, Reviews reviews, TeamDirectory directory, Clock clock) {
        this.shortfalls = shortfalls;
        this.similar = similar;
        this.reviews = reviews;
        this.directory = directory;
        this.clock = clock;
    }

    /** @param text only for a question that is grouped */
    private record Entry(Wanted wanted, String text) {
        Shortfall shortfall() {
            return wanted.shortfall();
        }
    }

    private record Ranked(List<Entry> group, long times, Instant at) {}

    public QualityList list(Caller caller, QualityQuery query) {
        return new QualityList(
                section(caller, Kind.RATED_DOWN, query),
                section(caller, Kind.GAP, query),
                section(caller, Kind.UNANSWERED, query));
    }

    /** Takes it off everyone's list, with the questions that are grouped with it. */
    public void done(Caller caller, UUID conversation, int seq) {
        RowKey place = new RowKey(conversation, seq);
        ChannelId channel = require(caller, place).channel();
        QualityScope scope =
                new QualityQuery(QualityQuery.MOST_DAYS, channel, null).scope(caller, directory.current(), clock);
        Stream<RowKey> alike = groups(caller, Kind.GAP, scope, shortfalls.open(Kind.GAP, scope)).stream()
                .map(group ->
                        group.stream().map(entry -> entry.shortfall().place()).toList())
                .filter(group -> group.contains(place))
                .flatMap(List::stream);
        reviews.add(Stream.concat(Stream.of(place), alike).toList());
    }

    private Shortfall require(Caller caller, RowKey place) {
        List<Wanted> found =
                readable(caller, Stream.of(Kind.values()).flatMap(kind -> shortfalls.at(kind, place).stream()));
        if (found.isEmpty()) {
            throw Refusal.notFound("This is not on your Quality list. Its rating may have been taken back.");
        }
        return found.get(0).shortfall();
    }

    private QualitySection section(Caller caller, Kind kind, QualityQuery query) {
        QualityScope scope = query.scope(caller, directory.current(), clock);
        List<Shortfall> open = shortfalls.open(kind, scope);
        List<List<Entry>> groups = groups(caller, kind, scope, open);
        return new QualitySection(
                groups.size(),
                open.size() == Shortfalls.MOST,
                items(groups.stream().limit(SHOWN).toList()));
    }

    /** Each starts with its newest. Questions are grouped only where one fix would serve them all: by agent and channel. */
    private List<List<Entry>> groups(Caller caller, Kind kind, QualityScope scope, List<Shortfall> open) {
        List<Wanted> found = readable(
                caller,
                open.stream().filter(one -> kind != Kind.GAP || scope.covers(Objects.requireNonNull(one.agent()))));
        if (kind != Kind.GAP) {
            return found.stream().map(one -> List.of(new Entry(one, ""))).toList();
        }
        List<Asked> questions = shortfalls.questions(found, COMPARED);
        return IntStream.range(0, found.size())
                .mapToObj(i -> new Entry(
                        found.get(i),
                        Objects.requireNonNullElse(questions.get(i).text(), "")))
                .collect(Collectors.groupingBy(entry ->
                        entry.shortfall().agent() + " " + entry.shortfall().channel()))
                .values()
                .stream()
                .flatMap(entries -> similar.group(entries, Entry::text).stream())
                .map(group ->
                        new Ranked(group, times(group), group.get(0).shortfall().at()))
                .sorted(Comparator.comparingLong(Ranked::times)
                        .thenComparing(Ranked::at)
                        .reversed())
                .map(Ranked::group)
                .toList();
    }

    private static long times(List<Entry> group) {
        return group.size() == 1
                ? group.get(0).shortfall().times()
                : group.stream()
                        .map(entry -> entry.shortfall().place().conversationId())
                        .distinct()
                        .count();
    }

    private List<QualityItem> items(List<List<Entry>> groups) {
        List<Wanted> firsts =
                groups.stream().map(group -> group.get(0).wanted()).toList();
        List<Asked> questions = shortfalls.questions(firsts, Integer.MAX_VALUE);
        List<RatedAnswer> answers = shortfalls.answers(firsts);
        return IntStream.range(0, groups.size())
                .mapToObj(i -> item(groups.get(i), questions.get(i), answers.get(i)))
                .toList();
    }

    private static QualityItem item(List<Entry> group, Asked question, RatedAnswer answer) {
        Shortfall first = group.get(0).shortfall();
        return new QualityItem(
                first.place().conversationId(),
                first.place().number(),
                first.channel(),
                first.agent(),
                first.direct(),
                question.text(),
                question.seq(),
                answer.text() == null ? null : Reply.of(answer.text()).without(Reply.Marker.values()),
                answer.comments(),
                times(group),
                group.stream()
                        .map(Entry::text)
                        .distinct()
                        .skip(1)
                        .limit(MOST_WORDINGS)
                        .toList(),
                first.at());
    }

    private List<Wanted> readable(Caller caller, Stream<Shortfall> found) {
        if (caller.isOperator()) {
            return found.map(one -> new Wanted(one, null)).toList();
        }
        Team team = directory.current();
        Set<EnsName> theirs = ReadPolicy.agentsOf(caller, team);
        return found.flatMap(one -> forOwner(caller, theirs, team.presentOrRemoved(one.channel()), one).stream())
                .toList();
    }

    /** As in a transcript, an owner who cannot read the whole channel gets only what one of their agents sees or wrote. */
    private static Optional<Wanted> forOwner(Caller caller, Set<EnsName> theirs, Channel channel, Shortfall one) {
        Optional<Wanted> whole = Optional.of(new Wanted(one, null));
        List<EnsName> takingPart = theirs.stream()
                .filter(name -> one.agents().contains(name.value()))
                .toList();
        if (one.direct()) {
            return whole.filter(shared -> takingPart.stream().anyMatch(name -> name.equals(one.author())));
        }
        if (ReadPolicy.coversAllOf(caller, channel)) {
            return whole.filter(
                    all -> !takingPart.isEmpty() || theirs.stream().anyMatch(name -> name.equals(one.agent())));
        }
        List<Agent> seated = takingPart.stream()
                .flatMap(name -> channel.agent(name).stream())
                .filter(agent -> agent.role() != Role.HUMAN)
                .toList();
        return seated.stream().anyMatch(agent -> agent.role() == Role.FACILITATOR)
                ? whole
                : seated.stream()
                        .map(Agent::name)
                        .filter(name -> one.author() == null || name.equals(one.author()))
                        .findFirst()
                        .map(name -> new Wanted(one, name));
    }
}
