package dev.plenum.app.conversations;

import dev.plenum.app.AgentLookup;
import dev.plenum.app.OwnAgents;
import dev.plenum.core.EnsName;
import dev.plenum.core.Refusal;
import dev.plenum.engine.intake.Approvals;
import dev.plenum.engine.store.Predecessors;
import dev.plenum.engine.store.StepTrace;
import dev.plenum.identity.AuditLog;
import dev.plenum.identity.Caller;
import dev.plenum.identity.OutsideIdentities;
import dev.plenum.runtime.Step;
import dev.plenum.team.TeamDirectory;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** Tool calls that wait for a person. The calling agent's owner and its approvers decide; being an operator does not count.
 * A confirmation is for the requester alone.
 */
@ApplicationScoped
public class ApprovalAccess {
    private final Approvals approvals;
    private final TranscriptAccess transcripts;
    private final TeamDirectory directory;
    private final AuditLog audit;
    private final Predecessors predecessors;
    private final OutsideIdentities identities;

    ApprovalAccess(
            Approvals approvals,
            TranscriptAccess transcripts,
            TeamDirectory directory,
            AuditLog audit,
            Predecessors predecessors,
            OutsideIdentities identities) {
        this.identities = identities;
        this.approvals = approvals;
        this.transcripts = transcripts;
        this.directory = directory;
        this.audit = audit;
        this.predecessors = predecessors;
    }

    /** An approver gets the calls that are theirs to decide even in a conversation that they may not read. */
    public List<ApprovalView> waitingIn(Caller caller, UUID conversation) {
        Authority theirs = authorityOf(caller);
        List<ApprovalView> all = approvals.waitingIn(conversation).stream()
                .map(call -> ApprovalView.of(call, covers(theirs, call)))
                .toList();
        List<ApprovalView> own = all.stream().filter(ApprovalView::mayDecide).toList();
        try {
            return transcripts.read(caller, conversation).whole() ? all : own;
        } catch (Refusal unreadable) {
            if (own.isEmpty()) {
                throw unreadable;
            }
            return own;
        }
    }

    /** Those that the caller may decide, oldest first. */
    public List<ApprovalView> waitingFor(Caller caller, int limit) {
        Authority theirs = authorityOf(caller);
        return approvals.waitingOf(theirs.agents(), theirs.authors(), limit).stream()
                .filter(call -> covers(theirs, call))
                .map(call -> ApprovalView.of(call, true))
                .toList();
    }

    public void decide(Caller caller, UUID approval, boolean approved) {
        StepTrace call = approvals.get(approval);
        EnsName agent = call.step().agent();
        boolean signIn = call.step().kind() == Step.Kind.SIGN_IN;
        boolean confirms = call.confirmerId() != null;
        if (!covers(authorityOf(caller), call)) {
            if (signIn) {
                throw Refusal.forbidden("Only " + call.confirmerName() + " can connect this account, or decline to.");
            }
            if (confirms) {
                throw Refusal.forbidden("Only " + call.confirmerName()
                        + " can confirm or deny this call, since it would use their rights.");
            }
            directory.current().agent(agent).ifPresent(caller::requireConfirmed);
            throw Refusal.forbidden(
                    "Only the owner of " + agent + " or one of its approvers can approve or deny its calls.");
        }
        if (signIn && approved) {
            throw Refusal.conflict("This waits for a sign-in. Open /connect/for/" + approval + " in a browser.");
        }
        AuditLog.Action yes = confirms ? AuditLog.Action.CALL_CONFIRMED : AuditLog.Action.CALL_APPROVED;
        AuditLog.Action action = approved ? yes : AuditLog.Action.CALL_DENIED;
        String detail = call.step().name() + " in conversation " + call.conversation();
        approvals.decide(approval, approved, caller.name(), () -> audit.add(caller, action, agent.value(), detail));
    }

    /** The agents whose calls someone approves, and the author ids under which they confirm. */
    private record Authority(Set<EnsName> agents, Set<String> authors) {}

    private Authority authorityOf(Caller caller) {
        List<EnsName> agents = AgentLookup.namesIn(
                directory.current(),
                agent -> caller.owns(agent)
                        || (caller.hasUser() && agent.abilities().approvers().contains(caller.name())));
        return new Authority(Set.copyOf(agents), identities.authorIdsOf(caller));
    }

    private boolean covers(Authority authority, StepTrace call) {
        if (call.confirmerId() != null) {
            return authority.authors().contains(call.confirmerId());
        }
        return new OwnAgents(authority.agents(), predecessors.in(call.conversation()))
                .includeInTurn(call.step().agent(), call.turn());
    }
}
