package dev.plenum.engine;

import dev.plenum.conversation.Cost;
import dev.plenum.conversation.Decision;
import dev.plenum.conversation.EnsName;
import dev.plenum.conversation.Event;
import dev.plenum.conversation.Message;
import dev.plenum.conversation.Why;
import dev.plenum.deliberation.Minutes.Verdict;
import dev.plenum.prompt.TemplateKey;
import dev.plenum.runtime.Colleagues;
import dev.plenum.runtime.Journal;
import dev.plenum.runtime.Step;
import dev.plenum.team.Agent;
import dev.plenum.team.Team;
import jakarta.inject.Singleton;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** Lends each attempt the steps of its turn, and the rules' word on its sub-agents. */
@Singleton
class Journals {
    private final Locks locks;
    private final Decisions decisions;
    private final Steps steps;
    private final TurnRows turns;
    private final MessageRows messages;
    private final Tasks tasks;
    private final Budgets budgets;
    private final Ledger ledger;

    Journals(
            Locks locks,
            Decisions decisions,
            Steps steps,
            TurnRows turns,
            MessageRows messages,
            Tasks tasks,
            Ledger ledger,
            Budgets budgets) {
        this.ledger = ledger;
        this.locks = locks;
        this.budgets = budgets;
        this.decisions = decisions;
        this.steps = steps;
        this.turns = turns;
        this.messages = messages;
        this.tasks = tasks;
    }

    record TemplateFault(Agent agent, TemplateKey key, String problem) {}

    /** Call it before the attempt is counted on the row. */
    OfTurn open(Locked conversation, Job job, TurnRow turn) {
        OfTurn journal = new OfTurn(job, turn.number(), conversation.team);
        journal.budgeted = conversation.channel.settings().budget().isSet();
        if (turn.basis() != null) {
            steps.of(conversation.id(), turn.number())
                    .forEach(stored -> journal.known.put(stored.step().key(), stored.step()));
        }
        return journal;
    }

    final class OfTurn implements Journal, Colleagues {
        final List<TemplateFault> faults = new CopyOnWriteArrayList<>();

        private final Job job;
        private final int turn;
        private final Team team;
        private final Map<String, Step> known = new ConcurrentHashMap<>();
        private final Map<String, Step> unsaved = Collections.synchronizedMap(new LinkedHashMap<>());
        private final Map<EnsName, Cost> uncharged = new HashMap<>();

        private boolean budgeted;

        private OfTurn(Job job, int turn, Team team) {
            this.job = job;
            this.turn = turn;
            this.team = team;
        }

        @Override
        public Optional<Step> step(String key) {
            return Optional.ofNullable(known.get(key));
        }

        @Override
        public void note(Step step) {
            if (!step.equals(known.put(step.key(), step))) {
                unsaved.put(step.key(), step);
            }
        }

        @Override
        public void save(List<Step> more, String progress) {
            boolean starts = more.stream().anyMatch(step -> step.status() == Step.Status.STARTED);
            inTransaction(conversation -> {
                if (starts) {
                    requireLive(conversation);
                }
                more.forEach(this::note);
                flush(conversation, false);
                if (!progress.isEmpty()) {
                    decisions.apply(conversation, new Event.TurnProgressed(turn, progress));
                }
                return true;
            });
        }

        @Override
        public void charge(EnsName agent, Cost cost) {
            synchronized (uncharged) {
                uncharged.merge(agent, cost, Cost::plus);
            }
        }

        @Override
        public boolean isOutOfBudget() {
            return budgeted
                    && inTransaction(conversation -> {
                        requireLive(conversation);
                        checkBudget(conversation);
                        return conversation.state().ranOut().isPresent();
                    });
        }

        /** What this turn has used so far goes into the ledger first. */
        private void checkBudget(Locked conversation) {
            flush(conversation, false);
            budgets.check(conversation);
        }

        @Override
        public void templateFailed(Agent agent, TemplateKey key, String problem) {
            faults.add(new TemplateFault(agent, key, problem));
        }

        @Override
        public Team team() {
            return team;
        }

        @Override
        public Verdict delegate(Step task, EnsName subAgent, int sameMessage) {
            return known.containsKey(task.key())
                    ? new Go()
                    : inTransaction(conversation -> {
                        requireLive(conversation);
                        Optional<Verdict> awake =
                                sameMessage == 0 ? Optional.empty() : alreadyWoken(conversation, subAgent, sameMessage);
                        return awake.orElseGet(() -> count(conversation, task, subAgent));
                    });
        }

        /** Stores what has been noted, and gives it. Calls that wait for a person are stored only as the turn begins to wait. */
        List<Step> flush(Locked conversation, boolean nowWaits) {
            synchronized (uncharged) {
                uncharged.forEach((agent, cost) -> ledger.charge(conversation, turn, agent, cost));
                uncharged.clear();
            }
            synchronized (unsaved) {
                List<Step> due = unsaved.values().stream()
                        .filter(step -> nowWaits || step.status() != Step.Status.WAITING)
                        .toList();
                due.forEach(step -> {
                    steps.put(conversation, turn, step);
                    unsaved.remove(step.key());
                });
                return due;
            }
        }

        private Verdict count(Locked conversation, Step task, EnsName subAgent) {
            if (budgeted) {
                checkBudget(conversation);
            }
            Decision decision = conversation.decide(new Event.Delegating(turn, subAgent));
            decisions.store(conversation, decision, null);
            if (decision.reasons().stream().noneMatch(reason -> reason.why() == Why.DELEGATED)) {
                return conversation.state().ranOut().isPresent() ? new NoBudgetLeft() : new NoTurnsLeft();
            }
            note(task);
            flush(conversation, false);
            return new Go();
        }

        private Optional<Verdict> alreadyWoken(Locked conversation, EnsName agent, int seq) {
            Optional<TurnRow> over = turns.all(conversation.id()).stream()
                    .filter(row -> row.agent().equals(agent)
                            && conversation.state().turn(row.number()).isEmpty())
                    .filter(row -> row.basis() != null && row.basis().seenUpTo() >= seq)
                    .findFirst();
            if (over.isPresent()) {
                return Optional.of(
                        new Answered(messages.one(conversation.id(), over.get().replySeq())
                                .map(Message::text)
                                .orElse(null)));
            }
            return conversation
                    .state()
                    .turnOf(agent)
                    .map(other -> conversation.state().waitsFor(other.number(), turn)
                            ? new Cycle()
                            : new Busy(other.number()));
        }

        private void requireLive(Locked conversation) {
            if (conversation.state().turn(turn).isEmpty()) {
                throw new Stopped(null);
            }
        }

        private <T> T inTransaction(Function<Locked, T> work) {
            return Recollections.stopping(() -> locks.call(job, conversation -> {
                T result = work.apply(conversation);
                tasks.confirm(job);
                return result;
            }));
        }
    }
}
