package dev.plenum.rules.deliberation;

import dev.plenum.core.Author;
import dev.plenum.core.EnsName;
import dev.plenum.core.Failure.Cause;
import dev.plenum.core.Message;
import dev.plenum.core.Outcome;
import dev.plenum.core.Wording;
import dev.plenum.rules.conversation.Effect;
import dev.plenum.rules.conversation.SharedRules;
import dev.plenum.rules.conversation.Turn;
import dev.plenum.rules.conversation.Why;
import dev.plenum.rules.deliberation.Minutes.Verdict;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The order of a deliberation's turns: the rounds, the conclusion, its audit, and at most one revision. */
record Proceedings(SharedRules shared, Minutes minutes, Predicate<EnsName> present) {
    private static final Pattern TARGET =
            Pattern.compile("[*_`]{0,3}\\[ ?target ?: ?([^\\]\\n]{1,255})][*_`]{0,3}:?\\s*", Pattern.CASE_INSENSITIVE);

    /** Runs before each event. */
    void catchUp() {
        for (Turn turn : shared.state().turns()) {
            if (!present.test(turn.agent())) {
                shared.callOff(turn, Why.REMOVED);
                withoutReply(turn);
            }
        }
        if (shared.state().isOpen() && shared.hasRunFor(shared.timing().expireAfter())) {
            giveUp();
        } else if (shared.state().isOpen() && shared.hasRunFor(shared.timing().concludeAfter())) {
            conclude(Why.TIME_TO_CONCLUDE);
        }
    }

    /** Runs after each event, and calls whoever is next in the rounds. */
    void advance() {
        List<Room.Seat> seats = minutes.room.seats();
        while (shared.state().isOpen()
                && !minutes.concluding
                && shared.state().turns().isEmpty()) {
            Optional<Why> ranOut = shared.state().ranOut();
            if (ranOut.isPresent()) {
                conclude(ranOut.get());
            } else if (minutes.round == 0) {
                minutes.round = 1;
                minutes.called = seats.size();
                seats.forEach(seat -> callForView(seat.agent(), Why.BLIND_ROUND));
            } else if (minutes.called < seats.size()) {
                callForView(seats.get(minutes.called++).agent(), Why.OPEN_ROUND);
            } else if (minutes.round < minutes.room.rounds() && minutes.failed.size() < seats.size()) {
                minutes.round++;
                minutes.called = 0;
            } else {
                conclude(Why.ROUNDS_OVER);
            }
        }
    }

    /** From whatever has been said by now. */
    void conclude(Why why) {
        if (!minutes.concluding) {
            minutes.concluding = true;
            shared.startConcluding(why);
            shared.state().turns().forEach(turn -> shared.callOff(turn, Why.CONCLUDING));
            ask(Part.Kind.CONCLUSION, why, false);
        }
    }

    /** The budget holds back a conclusion and its audit. With no more than that, the audit's objection stands. */
    void forgoRevision() {
        for (Turn turn : shared.state().turns()) {
            if (!turn.running() && minutes.partOf(turn.number()).orElseThrow().kind() == Part.Kind.REVISION) {
                shared.callOff(turn, Why.NO_BUDGET_LEFT);
                shared.tellOfBudget();
                giveUp();
            }
        }
    }

    void replied(Turn turn, String text) {
        Part part = minutes.partOf(turn.number()).orElseThrow();
        if (part.kind() == Part.Kind.VIEW && text.isBlank()) {
            failed(turn, Cause.EMPTY_REPLY);
            return;
        }
        shared.finish(
                turn,
                Effect.Ending.REPLIED,
                part.kind() == Part.Kind.VIEW ? shared.state().lastSeq() + 1 : 0);
        switch (part.kind()) {
            case VIEW -> post(turn.agent(), text, part.round());
            case AUDIT -> audited(Audit.objectionIn(text));
            default -> drafted(part, Conclusion.in(text, minutes.room, List.copyOf(minutes.spoke)));
        }
    }

    void failed(Turn turn, Cause cause) {
        shared.finish(turn, cause == Cause.PAYMENT_REQUIRED ? Effect.Ending.SKIPPED : Effect.Ending.FAILED, 0);
        if (!minutes.concluding) {
            shared.announce(Wording.of("deliberation.skipped", turn.agent(), Wording.of("cause." + cause)));
        }
        withoutReply(turn);
    }

    private void withoutReply(Turn turn) {
        Part.Kind kind = minutes.partOf(turn.number()).orElseThrow().kind();
        if (kind == Part.Kind.VIEW) {
            minutes.failed.add(turn.agent());
        } else if (kind == Part.Kind.AUDIT) {
            audited(Optional.of(Wording.of("deliberation.no-audit")));
        } else {
            giveUp();
        }
    }

    private void callForView(EnsName agent, Why why) {
        if (present.test(agent) && !minutes.failed.contains(agent)) {
            minutes.parts.put(shared.wake(agent, why), new Part(Part.Kind.VIEW, minutes.round, 0, false));
        }
    }

    private void ask(Part.Kind kind, Why why, boolean isRetry) {
        if (present.test(minutes.room.synthesizer())) {
            minutes.parts.put(
                    shared.wake(minutes.room.synthesizer(), why), new Part(kind, 0, minutes.drafts.size(), isRetry));
        } else {
            giveUp();
        }
    }

    private void post(EnsName agent, String text, int round) {
        int seq = shared.state().lastSeq() + 1;
        Set<EnsName> targets = new LinkedHashSet<>();
        // Nobody can be challenged by an agent that has seen nobody.
        String shown = round == 1
                ? text
                : TARGET.matcher(text).replaceAll(tag -> {
                    Optional<EnsName> target = minutes.room.find(tag.group(1)).filter(other -> !other.equals(agent));
                    target.ifPresent(targets::add);
                    return Matcher.quoteReplacement(
                            target.map(other -> Wording.of("deliberation.challenges", other.shortName()) + " ")
                                    .orElse(tag.group()));
                });
        shared.store(Author.agent(agent), shown, Message.Audience.THREAD);
        targets.forEach(target -> minutes.challenges.add(new Minutes.Challenge(seq, round, agent, target)));
        if (!minutes.spoke.contains(agent)) {
            minutes.spoke.add(agent);
        }
    }

    private void drafted(Part part, Optional<Conclusion> draft) {
        if (draft.isPresent()) {
            minutes.drafts.add(draft.get());
            ask(Part.Kind.AUDIT, Why.AUDIT, false);
        } else if (part.isRetry()) {
            giveUp();
        } else {
            ask(part.kind(), Why.UNUSABLE_CONCLUSION, true);
        }
    }

    private void audited(Optional<String> objection) {
        objection.ifPresent(minutes.objections::add);
        if (objection.isEmpty()) {
            publish(minutes.drafts.size() == 1 ? Verdict.CLEAN : Verdict.REVISED);
        } else if (minutes.drafts.size() == 1) {
            ask(Part.Kind.REVISION, Why.REVISION, false);
        } else {
            publish(Verdict.UNCONVERGED);
        }
    }

    /** A draft is still worth showing, marked as what it is. */
    private void giveUp() {
        if (minutes.drafts.isEmpty()) {
            boolean late = shared.hasRunFor(shared.timing().expireAfter());
            shared.announce(Wording.of("deliberation.no-conclusion"));
            shared.close(late ? Outcome.EXPIRED : Outcome.CONCLUDED, late ? Why.EXPIRED : Why.NO_CONCLUSION);
            return;
        }
        if (minutes.objections.size() < minutes.drafts.size()) {
            minutes.objections.add(Wording.of("deliberation.no-audit"));
        }
        publish(Verdict.UNCONVERGED);
    }

    private void publish(Verdict verdict) {
        Conclusion conclusion = minutes.lastDraft();
        minutes.verdict = verdict;
        // A date that has passed is the model's mistake, and no reason to ask.
        minutes.reviewDue = conclusion.reviewBy() != null
                && !conclusion.keyCondition().isEmpty()
                && !LocalDate.parse(conclusion.reviewBy()).isBefore(LocalDate.ofInstant(shared.now(), ZoneOffset.UTC));
        shared.store(
                Author.agent(minutes.room.synthesizer()),
                FinalPost.of(conclusion, verdict, minutes),
                Message.Audience.THREAD);
        shared.close(Outcome.CONCLUDED, Why.CONCLUDED);
    }
}
