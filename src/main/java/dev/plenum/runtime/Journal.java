package dev.plenum.runtime;

import dev.plenum.core.Cost;
import dev.plenum.core.EnsName;
import dev.plenum.core.Failure;
import dev.plenum.core.Requester;
import dev.plenum.knowledge.Passage;
import dev.plenum.prompt.ContextWindow;
import dev.plenum.team.Agent;
import dev.plenum.template.TemplateKey;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A turn's steps. Each attempt starts from the top, and takes from here whatever an earlier one finished. Thread-safe. */
public interface Journal {
    /** What a part of a turn waits for once it is {@linkplain #postpone postponed}. */
    Answer.Waiting NEXT_ATTEMPT = new Answer.Waiting(Integer.MIN_VALUE);

    Optional<Step> step(String key);

    /** Who approved that step's call before this attempt began. */
    default Optional<String> approver(String key) {
        return Optional.empty();
    }

    /** What the audit log says of a call. */
    enum Audited {
        /** It is about to start. */
        MADE,
        REFUSED,
        /** It had no effect, for want of an account or of scopes. */
        STOPPED,
        /** It is about to be tried again after such a stop. */
        RESUMED
    }

    /** Has the audit log say who set off a call. It is stored with the next steps that are saved. */
    default void audit(Step call, Audited what, @Nullable Requester requester) {}

    /** Whether the requester's own accounts may be used, as they may only in a real conversation. */
    default boolean mayUseAccounts() {
        return false;
    }

    /** False in a rehearsal, which calls no remote agent, and no tool unless it is known only to read. */
    default boolean mayAct() {
        return true;
    }

    /** Keeps it with the next steps that are saved, or with the turn's result. */
    void note(Step step);

    /**
     * Has committed when it returns.
     *
     * @param progress what people are shown meanwhile; empty for no change
     */
    void save(List<Step> steps, String progress);

    default void save(Step step) {
        save(List.of(step), "");
    }

    /** What that A2A agent has accepted in this conversation, oldest first. */
    List<RemoteTask> remoteTasks(EnsName agent);

    /** Has committed, with the notes, when it returns. It does so even if the turn was called off, for the task to be cancelled. */
    void keep(RemoteTask task);

    /** Once for each request that was answered, whatever becomes of the answer. It is stored like a note. */
    void charge(EnsName agent, Cost cost);

    /** Ask before each call to a model. Once it is true, the turn may only give its answer from what it has. */
    default boolean isOutOfBudget() {
        return false;
    }

    /**
     * Whether a sub-agent or a stage that failed gets another try in the turn's next attempt. If so, this attempt must
     * end, with the failure or as waiting for {@link #NEXT_ATTEMPT}. If not, the turn goes on without that part.
     */
    default boolean postpone(Failure failure) {
        return false;
    }

    /** The messages of the turn's prompt as its model is about to get them. */
    default void fitted(List<ContextWindow.Line> messages) {}

    /** Tells the thread in a notice, once for each subject. */
    default void tell(String subject, String notice) {}

    /** The agent's documents did not hold the answer. It is kept with the turn's reply. */
    default void noteGap(EnsName agent) {}

    /** The agent's reply names this passage as a source. */
    default void noteSource(EnsName agent, Passage passage) {}

    void templateFailed(Agent agent, TemplateKey key, String problem);

    /** The turn cannot go on here. It is no failure of the agent's, so a runtime lets it through. */
    final class Stopped extends RuntimeException {
        private static final long serialVersionUID = 1L;

        /** @param cause null if the turn was called off */
        public Stopped(@Nullable RuntimeException cause) {
            super(cause);
        }
    }
}
