package dev.plenum.scenario;

import dev.plenum.core.Cost;
import dev.plenum.core.EnsName;
import dev.plenum.core.Wording;
import dev.plenum.engine.turn.TurnJournal;
import dev.plenum.knowledge.Passage;
import dev.plenum.rules.conversation.Decision;
import dev.plenum.rules.conversation.Event;
import dev.plenum.rules.conversation.State;
import dev.plenum.runtime.PastConversations;
import dev.plenum.runtime.RemoteTask;
import dev.plenum.runtime.Step;
import dev.plenum.team.Agent;
import dev.plenum.template.TemplateKey;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Stream;

/** What a simulated turn has in place of the database. Tools call it from their own threads. */
final class SimulatedJournal extends TurnJournal implements TurnJournal.Store {
    /** Those that its replies cite, as a scenario writes them. */
    final List<Map<String, String>> verifiedAnswers = new CopyOnWriteArrayList<>();

    private final Simulation run;
    private final List<Derailed> templateFailures = new CopyOnWriteArrayList<>();

    SimulatedJournal(Simulation run, int turn) {
        super(turn, run.team());
        this.run = run;
    }

    @Override
    protected synchronized <T> T withStore(Function<Store, T> work) {
        return work.apply(this);
    }

    @Override
    public State state() {
        return run.state();
    }

    @Override
    public Decision decide(Event event) {
        return run.decide(event);
    }

    @Override
    public Decision apply(Event event) {
        return run.apply(event);
    }

    @Override
    public Optional<Answered> answerTo(EnsName agent, int seq) {
        return run.report().answerTo(agent, seq);
    }

    @Override
    public void keep(Step step) {
        note(step);
    }

    @Override
    public void note(Step step) {
        known.put(step.key(), step);
    }

    @Override
    public void save(List<Step> steps, String progress) {
        steps.forEach(this::note);
    }

    @Override
    public List<RemoteTask> remoteTasks(EnsName agent) {
        return run.acrossTurns.remoteTasks(agent);
    }

    @Override
    public void keep(RemoteTask task) {
        run.acrossTurns.keep(task);
    }

    @Override
    public void charge(EnsName agent, Cost cost) {
        run.meter.add(cost);
        run.surroundings.ledger().accept(agent, cost);
    }

    @Override
    public boolean isOutOfBudget() {
        return run.surroundings.isOutOfBudget().test(run.meter.cost());
    }

    @Override
    public boolean mayAct() {
        return run.surroundings.mayAct();
    }

    @Override
    public Optional<PastConversations> past() {
        return run.surroundings.past();
    }

    @Override
    public void noteSource(EnsName agent, Passage passage) {
        if (passage.verified() != null) {
            verifiedAnswers.add(CarriedAnswers.keysOf(agent, passage));
        }
    }

    Stream<String> deniedTools() {
        return known.values().stream()
                .filter(step -> step.status() == Step.Status.DENIED)
                .map(Step::name);
    }

    @Override
    public void templateFailed(Agent agent, TemplateKey key, String problem) {
        templateFailures.add(
                new Derailed("The template " + key + " of " + agent.name() + " failed to render.", problem));
    }

    void requireTemplatesRendered() {
        if (!templateFailures.isEmpty()) {
            throw templateFailures.get(0);
        }
    }

    /** Nobody is there to approve them. */
    void denyWaitingCalls() {
        known.replaceAll((key, step) ->
                step.status() == Step.Status.WAITING ? step.with(Step.Status.DENIED, Wording.of("call.denied")) : step);
    }
}
