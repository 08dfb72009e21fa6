package dev.plenum.identity;

import dev.plenum.core.EnsName;
import dev.plenum.core.EvmAddress;
import dev.plenum.core.Requester;
import dev.plenum.engine.turn.ToolCalled;
import dev.plenum.platform.sql.Columns;
import dev.plenum.platform.sql.Sql;
import dev.plenum.team.Agent;
import dev.plenum.team.Team;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.transaction.Transactional;
import java.time.Clock;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** Records each change in the transaction that makes it, so that neither can exist without the other. */
@ApplicationScoped
public class AuditLog {

    public enum Action {
        AGENT_CREATED,
        AGENT_CHANGED,
        AGENT_REMOVED,
        AGENT_TRANSFERRED,
        AGENT_WALLET_CHANGED,
        MODEL_CREATED,
        MODEL_CHANGED,
        MODEL_REMOVED,
        CHANNEL_CREATED,
        CHANNEL_CHANGED,
        CHANNEL_REMOVED,
        SCHEDULE_RUN,
        WEBHOOK_CREATED,
        WEBHOOK_REVOKED,
        TOOL_SOURCE_CREATED,
        TOOL_SOURCE_CHANGED,
        TOOL_SOURCE_TESTED,
        TOOL_SOURCE_REMOVED,
        CONVERSATION_DELETED,
        CONVERSATION_CONCLUDED,
        CONVERSATION_STOPPED,
        CONVERSATION_ASKED_AGAIN,
        CALL_MADE,
        CALL_REFUSED,
        CALL_STOPPED,
        CALL_RESUMED,
        CALL_CONFIRMED,
        CALL_APPROVED,
        CALL_DENIED,
        ACCOUNT_CONNECTED,
        ACCOUNT_DISCONNECTED,
        MEMORY_DELETED,
        DOCUMENT_UPLOADED,
        DOCUMENT_REMOVED,
        ANSWER_PROPOSED,
        ANSWER_VERIFIED,
        ANSWER_REMOVED,
        SOURCE_SAVED,
        SOURCE_REMOVED,
        SLACK_ACCOUNT_TIED,
        SLACK_ACCOUNT_UNTIED,
        WALLET_TIED,
        WALLET_UNTIED,
        TOKEN_ISSUED,
        TOKEN_REVOKED,
        TEMPLATE_SAVED,
        TEMPLATE_RESET,
        TEMPLATE_REPLAYED,
        SETTINGS_CHANGED,
        USER_CREATED,
        USER_ROLE_CHANGED,
        USER_DISABLED,
        USER_ENABLED,
        SIGNED_IN,
        SIGN_IN_REFUSED,
        REQUEST_REFUSED,
        TEAM_APPLIED
    }

    private final Sql sql;
    private final Clock clock;

    AuditLog(Sql sql, Clock clock) {
        this.sql = sql;
        this.clock = clock;
    }

    @Transactional(Transactional.TxType.MANDATORY)
    public void add(Caller actor, Action action, String subject, String detail) {
        add(actor.id(), action, subject, detail);
    }

    @Transactional
    void add(String actor, Action action, String subject, String detail) {
        sql.queue(
                "insert into audit_log (actor, action, subject, detail, created_at) values (?, ?, ?, ?, ?)",
                actor,
                action.name().toLowerCase(Locale.ROOT),
                subject,
                detail,
                clock.instant());
    }

    void addCall(@Observes ToolCalled call) {
        Requester requester = call.requester();
        Action action = switch (call.what()) {
            case MADE -> Action.CALL_MADE;
            case REFUSED -> Action.CALL_REFUSED;
            case STOPPED -> Action.CALL_STOPPED;
            case RESUMED -> Action.CALL_RESUMED;
        };
        add(
                requester == null ? "nobody" : requester.id(),
                action,
                call.agent().value(),
                call.tool() + " in conversation " + call.conversation()
                        + (requester != null && requester.inDoubt() ? ", where others wrote too" : ""));
    }

    public void addTransfer(Caller actor, Agent before, String owner) {
        add(actor, Action.AGENT_TRANSFERRED, before.name().value(), "from " + before.owner() + " to " + owner);
    }

    /** An agent's own wallet opens its templates, so a new {@code addresses.evm} is recorded as a transfer is. */
    public void addWalletChanges(Caller actor, Team before, Team after) {
        for (Agent agent : after.agents().values()) {
            List<EvmAddress> former =
                    before.agent(agent.name()).map(Agent::wallets).orElse(List.of());
            if (agent.onChain() == null) {
                addWalletChange(actor, agent.name(), former, agent.wallets(), "");
            }
        }
    }

    /** Adds nothing if they are the same wallets, in any order. */
    public void addWalletChange(
            Caller actor, EnsName agent, List<EvmAddress> from, List<EvmAddress> to, String source) {
        if (!Set.copyOf(from).equals(Set.copyOf(to))) {
            add(actor, Action.AGENT_WALLET_CHANGED, agent.value(), "from " + named(from) + " to " + named(to) + source);
        }
    }

    private static String named(List<EvmAddress> wallets) {
        return wallets.isEmpty()
                ? "none"
                : wallets.stream().map(EvmAddress::value).collect(Collectors.joining(" and "));
    }

    public List<AuditEntry> before(long id, int limit) {
        String query =
                "select " + Columns.of(AuditEntry.class) + " from audit_log where id < ? order by id desc limit ?";
        return sql.list(query, AuditEntry.class, id, limit);
    }
}
