package dev.plenum.history.search;

import dev.plenum.core.EnsName;
import dev.plenum.engine.store.Awaited;
import dev.plenum.engine.store.ConversationRow;
import dev.plenum.engine.store.ConversationSummary;
import dev.plenum.platform.sql.Sql;
import dev.plenum.rules.conversation.Timing;
import dev.plenum.rules.conversation.Wait;
import dev.plenum.team.Team;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says where conversations stand. It takes two queries at most to find whom they all wait for. */
@Singleton
class Summaries {
    private final Sql sql;

    Summaries(Sql sql) {
        this.sql = sql;
    }

    /** The latest person to write up to a message. */
    record Asked(UUID conversation, int number, String name) {}

    /** The agent that made a call is not always the turn's own: it may be a sub-agent. */
    record Call(
            UUID conversation,
            int turn,
            EnsName agent,
            @Nullable String confirmer,
            boolean signIn) {}

    private record ConversationWait(UUID conversation, Wait awaited) {}

    List<ConversationSummary> of(List<ConversationRow> rows, Team team) {
        List<ConversationWait> waits = rows.stream()
                .flatMap(row -> row.state().waits().stream().map(wait -> new ConversationWait(row.id(), wait)))
                .toList();
        Found found = new Found(team, asked(only(waits, Wait.Kind.ANSWER)), calls(only(waits, Wait.Kind.APPROVAL)));
        return rows.stream()
                .map(row -> row.summary(
                        team.presentOrRemoved(row.channel()), (wait, timing) -> found.awaited(row.id(), wait, timing)))
                .toList();
    }

    private static List<ConversationWait> only(List<ConversationWait> waits, Wait.Kind kind) {
        return waits.stream().filter(place -> place.awaited().kind() == kind).toList();
    }

    private List<Asked> asked(List<ConversationWait> questions) {
        if (questions.isEmpty()) {
            return List.of();
        }
        return sql.list(
                """
                select conversation, question.number, name
                  from unnest(?::uuid[], ?::int[]) as question (conversation, number),
                       lateral (select author_name as name from message m
                                 where m.conversation_id = conversation and m.number <= question.number
                                   and author_kind = 'PERSON' and audience = 'THREAD' and text is not null
                                 order by m.number desc limit 1) as latest""",
                Asked.class,
                questions.stream().map(ConversationWait::conversation).toList(),
                questions.stream().map(place -> place.awaited().number()).toList());
    }

    private List<Call> calls(List<ConversationWait> approvals) {
        if (approvals.isEmpty()) {
            return List.of();
        }
        return sql.list(
                "select distinct conversation_id as conversation, turn, agent, (select requester_name from turn t where kind in ('CONFIRMATION', 'SIGN_IN')"
                        + " and t.conversation_id = step.conversation_id and t.number = step.turn) as confirmer, kind = 'SIGN_IN' as sign_in from step"
                        + " where status = 'WAITING' and conversation_id = any(?::uuid[]) order by agent",
                Call.class,
                approvals.stream().map(ConversationWait::conversation).toList());
    }

    private record Found(Team team, List<Asked> asked, List<Call> calls) {
        Awaited awaited(UUID id, Wait wait, Timing timing) {
            List<EnsName> agents = wait.kind() == Wait.Kind.APPROVAL
                    ? callsOf(id, wait).stream().map(Call::agent).distinct().toList()
                    : wait.agents();
            Stream<String> from = switch (wait.kind()) {
                case ANSWER ->
                    asked.stream()
                            .filter(one -> one.conversation().equals(id) && one.number() == wait.number())
                            .map(Asked::name);
                case PERSON -> agents.stream().map(EnsName::value);
                case APPROVAL -> callsOf(id, wait).stream().flatMap(this::deciders);
            };
            return new Awaited(
                    wait.kind(),
                    from.distinct().toList(),
                    agents,
                    wait.since(),
                    wait.endsAt(timing),
                    wait.kind() == Wait.Kind.APPROVAL
                            && callsOf(id, wait).stream().allMatch(Call::signIn));
        }

        private List<Call> callsOf(UUID id, Wait wait) {
            List<Call> waiting = calls.stream()
                    .filter(call -> call.conversation().equals(id) && call.turn() == wait.number())
                    .toList();
            // The call may have been decided since the conversation was read.
            return waiting.isEmpty()
                    ? wait.agents().stream()
                            .map(agent -> new Call(id, wait.number(), agent, null, false))
                            .toList()
                    : waiting;
        }

        private Stream<String> deciders(Call call) {
            return call.confirmer() != null
                    ? Stream.of(call.confirmer())
                    : team.agent(call.agent()).stream()
                            .flatMap(agent ->
                                    Stream.concat(Stream.of(agent.owner()), agent.abilities().approvers().stream()));
        }
    }
}
