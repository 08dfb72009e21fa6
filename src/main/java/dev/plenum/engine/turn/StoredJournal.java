package dev.plenum.engine.turn;

import static java.util.Objects.requireNonNull;

import dev.plenum.core.Cost;
import dev.plenum.core.EnsName;
import dev.plenum.core.Message;
import dev.plenum.core.Requester;
import dev.plenum.engine.LockedConversation;
import dev.plenum.engine.schedule.PickedTask;
import dev.plenum.engine.store.PromptRefs;
import dev.plenum.engine.store.StepTrace;
import dev.plenum.engine.store.TurnRow;
import dev.plenum.prompt.Assembler;
import dev.plenum.prompt.ContextWindow;
import dev.plenum.prompt.Prompt;
import dev.plenum.prompt.PromptInput;
import dev.plenum.prompt.PromptRecorder;
import dev.plenum.runtime.PastConversations;
import dev.plenum.runtime.People;
import dev.plenum.runtime.RemoteTask;
import dev.plenum.runtime.Step;
import dev.plenum.team.Agent;
import dev.plenum.template.TemplateKey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The journal of one attempt, kept in the database. */
final class StoredJournal extends TurnJournal {
    record TemplateFault(Agent agent, TemplateKey key, String problem) {}

    final PickedTask job;
    final PromptRefs refs;
    final List<Message> transcript;
    final Unsaved unsaved = new Unsaved();
    final List<TemplateFault> faults = new CopyOnWriteArrayList<>();
    final Set<EnsName> gaps = new CopyOnWriteArraySet<>();

    private final Journals journals;
    private final RequesterServices requesters;
    private final AtomicReference<@Nullable List<ContextWindow.Line>> lastFitted = new AtomicReference<>();
    private final Map<String, String> approvers = new HashMap<>();
    private final Queue<ToolCalled> unaudited = new ConcurrentLinkedQueue<>();
    private final boolean budgeted;
    private final boolean direct;
    private final boolean usedAccount;
    private volatile @Nullable PromptRecorder recorder;
    private @Nullable TurnRow row;

    StoredJournal(
            Journals journals,
            RequesterServices requesters,
            LockedConversation conversation,
            PickedTask job,
            TurnRow row,
            PromptRefs refs,
            List<Message> transcript,
            List<StepTrace> earlier) {
        super(job.number(), conversation.team);
        this.journals = journals;
        this.requesters = requesters;
        this.job = job;
        this.row = row;
        this.refs = refs;
        this.transcript = transcript;
        direct = conversation.row.isDirect();
        usedAccount = conversation.row.hasUsedAccount();
        budgeted = conversation.channel.settings().budget().isSet();
        earlier.forEach(stored -> known.put(stored.step().key(), stored.step()));
        earlier.stream()
                .filter(stored -> stored.decidedBy() != null)
                .forEach(stored -> approvers.put(stored.step().key(), stored.decidedBy()));
    }

    /** The turn's row as the attempt began. Only one transaction gets it, since a rollback would not undo its changes. */
    Optional<TurnRow> takeRow() {
        Optional<TurnRow> taken = Optional.ofNullable(row);
        row = null;
        return taken;
    }

    /** Whether the conversation is a direct one, or has by now used a person's own account. */
    boolean isPersonal() {
        return direct || usedAccount || known.values().stream().anyMatch(step -> step.kind() == Step.Kind.ACCOUNT);
    }

    @Override
    public Optional<String> approver(String key) {
        return Optional.ofNullable(approvers.get(key));
    }

    @Override
    public People people() {
        return requesters.people();
    }

    @Override
    public Optional<PastConversations> past() {
        return direct ? Optional.empty() : Optional.of(requesters.past());
    }

    @Override
    public void audit(Step call, Audited what, @Nullable Requester requester) {
        unaudited.add(new ToolCalled(job.conversation(), call.agent(), call.name(), requester, what));
    }

    @Override
    void sending(PromptInput input, Prompt prompt, Assembler assembler) {
        PromptRecorder fresh = new PromptRecorder(input, prompt, assembler);
        recorder = fresh;
        lastFitted.set(null);
        // What an earlier attempt fitted stands until this one asks the model.
        if (step(Step.PROMPT_KEY).isEmpty()) {
            unsaved.add(new Unsaved.Sent(fresh.record(null), fresh.copies()));
        }
    }

    @Override
    public void fitted(List<ContextWindow.Line> messages) {
        // Most steps of a loop keep the messages of the step before.
        if (!messages.equals(lastFitted.getAndSet(messages))) {
            PromptRecorder current = requireNonNull(recorder);
            unsaved.add(new Unsaved.Sent(current.record(messages), current.copies()));
        }
    }

    @Override
    protected <T> T withStore(Function<Store, T> work) {
        return journals.whileLive(this, work);
    }

    @Override
    public void note(Step step) {
        if (!step.equals(known.put(step.key(), step))) {
            unsaved.add(step);
        }
    }

    /** One at a time, so that the step which is known is the one that was stored last. */
    @Override
    public synchronized void save(List<Step> more, String progress) {
        List<ToolCalled> audited =
                Stream.generate(unaudited::poll).takeWhile(Objects::nonNull).toList();
        try {
            journals.save(this, more, audited, progress);
        } catch (Stopped refused) {
            // No call starts now, but one that ran beside them has stopped all the same.
            audited.stream().filter(call -> call.what() == Audited.STOPPED).forEach(unaudited::add);
            throw refused;
        }
        for (Step step : more) {
            known.put(step.key(), step);
            unsaved.drop(step);
        }
    }

    @Override
    public List<RemoteTask> remoteTasks(EnsName agent) {
        return journals.remoteTasks(job.conversation(), agent);
    }

    @Override
    public synchronized void keep(RemoteTask task) {
        journals.keep(this, task);
    }

    @Override
    public void charge(EnsName agent, Cost cost) {
        unsaved.add(new Unsaved.Charge(agent, cost));
    }

    @Override
    public boolean isOutOfBudget() {
        return budgeted && journals.isOutOfBudget(this);
    }

    @Override
    public void noteGap(EnsName agent) {
        gaps.add(agent);
    }

    @Override
    public boolean mayUseAccounts() {
        return true;
    }

    @Override
    public void templateFailed(Agent agent, TemplateKey key, String problem) {
        faults.add(new TemplateFault(agent, key, problem));
    }
}
