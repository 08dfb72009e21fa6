package dev.plenum.app.conversations;

import dev.plenum.app.OwnAgents;
import dev.plenum.app.ReadPolicy;
import dev.plenum.core.ChannelId;
import dev.plenum.core.Cost;
import dev.plenum.core.EnsName;
import dev.plenum.core.Message;
import dev.plenum.core.Page;
import dev.plenum.core.Paging;
import dev.plenum.core.Refusal;
import dev.plenum.core.Wording;
import dev.plenum.engine.cost.Ledger;
import dev.plenum.engine.store.ConversationSummary;
import dev.plenum.engine.store.Predecessors;
import dev.plenum.engine.store.StepTrace;
import dev.plenum.engine.store.TimedReason;
import dev.plenum.engine.store.Trace;
import dev.plenum.history.search.Transcripts;
import dev.plenum.history.trace.Traces;
import dev.plenum.identity.Caller;
import dev.plenum.identity.OutsideIdentities;
import dev.plenum.rules.conversation.Reason;
import dev.plenum.runtime.Step;
import dev.plenum.team.Team;
import dev.plenum.team.TeamDirectory;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reading conversations and their traces. */
@ApplicationScoped
public class TranscriptAccess {

    private final Transcripts transcripts;
    private final Traces traces;
    private final Ledger ledger;
    private final TeamDirectory directory;
    private final OutsideIdentities identities;
    private final DeliberationAccess deliberations;
    private final Predecessors predecessors;

    TranscriptAccess(
            Transcripts transcripts,
            Traces traces,
            Ledger ledger,
            TeamDirectory directory,
            OutsideIdentities identities,
            DeliberationAccess deliberations,
            Predecessors predecessors) {
        this.deliberations = deliberations;
        this.transcripts = transcripts;
        this.traces = traces;
        this.ledger = ledger;
        this.directory = directory;
        this.identities = identities;
        this.predecessors = predecessors;
    }

    @Transactional
    public Transcript read(Caller caller, UUID id) {
        // The summary is read first, so that one which says "closed" comes with all that was said before the close.
        ConversationSummary summary = transcripts.summary(id);
        if (summary.direct()) {
            return new Transcript(ReadPolicy.ofDirect(caller, summary), List.of(), List.of(), List.of(), false, null);
        }
        List<Message> messages = transcripts.messages(id);
        Team team = directory.current();
        if (ReadPolicy.isWhole(
                caller, identities.authorIdsOf(caller), team.presentOrRemoved(summary.channel()), messages)) {
            return new Transcript(
                    summary,
                    messages,
                    answersAmong(messages, id),
                    transcripts.notices(id),
                    true,
                    deliberations.view(caller, id).orElse(null));
        }
        OwnAgents theirs = ownAgents(caller, id);
        List<Trace> turns = traces.of(id).stream().filter(theirs::took).toList();
        if (turns.isEmpty()) {
            team.channel(summary.channel())
                    .ifPresent(channel -> channel.agents().forEach(caller::requireConfirmed));
            throw Refusal.forbidden("You have not written in this conversation, and no agent of yours has taken"
                    + " part in it. Ask an operator.");
        }
        Set<EnsName> takingPart = turns.stream().map(Trace::agent).collect(Collectors.toSet());
        List<Message> visible = ReadPolicy.withHandedFiles(messages, takingPart, team).stream()
                .filter(ReadPolicy.throughAgents(takingPart, team, summary.channel(), turns))
                .toList();
        return new Transcript(
                ReadPolicy.partOf(summary, theirs.names()), visible, answersAmong(visible, id), List.of(), false, null);
    }

    public OwnAgents ownAgents(Caller caller, UUID id) {
        Set<EnsName> names = transcripts.isDirect(id) ? Set.of() : ReadPolicy.agentsOf(caller, directory.current());
        return new OwnAgents(names, names.isEmpty() ? List.of() : predecessors.in(id));
    }

    private List<Integer> answersAmong(List<Message> messages, UUID id) {
        return transcripts.answers(id).stream()
                .filter(seq -> messages.stream().anyMatch(message -> message.seq() == seq))
                .toList();
    }

    /** For what needs the right to read all of a conversation: writing, concluding, cancelling and following. */
    public Transcript readWhole(Caller caller, UUID id) {
        Transcript transcript = read(caller, id);
        if (transcript.summary().direct()) {
            throw Refusal.forbidden(Wording.of("direct.private"));
        }
        if (!transcript.whole()) {
            throw Refusal.forbidden(
                    caller.isPerson()
                            ? "This needs the right to read the whole conversation, and you may read only what your"
                                    + " agents see of it. Ask an operator."
                            : "An agent's token cannot take part in or follow a conversation. Use a user's token.");
        }
        return transcript;
    }

    /** Oldest first. Whoever reads only a part of the conversation gets only their own agents' turns. */
    public Page<TurnView> turns(Caller caller, UUID id, Paging paging) {
        return turns(caller, id, paging, true);
    }

    public Page<TurnView> turnsWithoutPrompts(Caller caller, UUID id, Paging paging) {
        return turns(caller, id, paging, false);
    }

    public TurnView turn(Caller caller, UUID id, int number) {
        return turns(caller, id, new Paging(Paging.cursorAfter(number - 1), 1)).items().stream()
                .filter(turn -> turn.number() == number)
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("This conversation has no turn " + number + " that you may read."));
    }

    private Page<TurnView> turns(Caller caller, UUID id, Paging paging, boolean withPrompts) {
        Transcript read = read(caller, id);
        boolean whole = read.whole();
        OwnAgents theirs = ownAgents(caller, id);
        Stream<Trace> visible = traces.of(id).stream().filter(turn -> whole || theirs.took(turn));
        List<Ledger.Share> shares = whole ? List.of() : ledger.sharesOf(id);
        List<StepTrace> taken = traces.steps(id);
        Set<Integer> closed = fetchedWhatIsNotTheirs(caller, read.summary().channel(), taken);
        boolean isPrincipal = deliberations.isPrincipal(caller, id);
        return Paging.bounded(paging.through(visible, Trace::number, Integer::valueOf), Trace::number, turn -> {
            boolean withheld = closed.contains(turn.number());
            List<StepView> steps = taken.stream()
                    .filter(step -> step.turn() == turn.number())
                    .map(step -> StepView.of(
                            step,
                            theirs.includeInTurn(step.step().agent(), step.turn())
                                    && (!withheld || step.step().kind() == Step.Kind.PROMPT)))
                    .toList();
            if (!theirs.took(turn)) {
                return TurnView.forOthers(turn, steps);
            }
            return TurnView.forOwner(
                    turn,
                    whole ? turn.cost() : shareOf(theirs, turn, shares),
                    steps,
                    withPrompts ? traces.prompt(id, turn.number(), isPrincipal).orElse(null) : null,
                    withheld ? turn.causes() : turn.errors());
        });
    }

    /** Oldest first. Whoever reads only a part of the conversation gets only what is about their own agents. */
    public Page<ReasonView> reasons(Caller caller, UUID id, Paging paging) {
        boolean whole = read(caller, id).whole();
        OwnAgents theirs = ownAgents(caller, id);
        List<ReasonView> visible = new ArrayList<>();
        for (TimedReason timed : traces.grounds(id)) {
            Reason reason = timed.reason();
            List<EnsName> agents = reason.agents().stream()
                    .filter(agent -> whole || theirs.includeIn(reason, agent))
                    .toList();
            if (whole || !agents.isEmpty()) {
                String text = reason.why().explain(reason.seq());
                visible.add(new ReasonView(visible.size() + 1, reason.why(), text, agents, reason.turn(), timed.at()));
            }
        }
        return paging.through(visible.stream(), ReasonView::number, Integer::valueOf);
    }

    /**
     * The turns that used someone else's own account, or read conversations that may be closed to the caller. Any later
     * step of theirs, or an error, may quote what it fetched.
     */
    private Set<Integer> fetchedWhatIsNotTheirs(Caller caller, ChannelId channel, List<StepTrace> steps) {
        return steps.stream()
                .filter(trace -> trace.step().kind() == Step.Kind.ACCOUNT
                        ? !identities.authorIdsOf(caller).contains(trace.step().input())
                        : trace.step().readsOtherConversations()
                                && !ReadPolicy.coversAllOf(
                                        caller, directory.current().presentOrRemoved(channel)))
                .map(StepTrace::turn)
                .collect(Collectors.toSet());
    }

    private static Cost shareOf(OwnAgents agents, Trace turn, List<Ledger.Share> shares) {
        return shares.stream()
                .filter(share -> share.turn() == turn.number() && agents.includeInTurn(share.agent(), share.turn()))
                .map(Ledger.Share::cost)
                .reduce(Cost.ZERO, Cost::plus);
    }
}
