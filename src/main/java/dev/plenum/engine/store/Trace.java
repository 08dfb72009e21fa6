package dev.plenum.engine.store;

import dev.plenum.core.Cost;
import dev.plenum.core.EnsName;
import dev.plenum.core.Requester;
import dev.plenum.template.TemplateKey;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The record of one turn. Its prompt is read on request, by {@code TracedPrompts}.
 *
 * @param number its place among the conversation's turns, from 1
 * @param reason why the agent was woken, as a sentence
 * @param requester null until the turn starts, and if it has no person
 * @param outcome due, running, replied, passed, failed, skipped, dropped or abandoned
 * @param template the turn prompt's key; null until the turn starts
 * @param errors {@code cause: detail} for each failed attempt
 * @param templateProblem why an override gave way to the default; as private as the template
 * @param cost of all its attempts, with its sub-agents
 */
public record Trace(
        UUID id,
        int number,
        EnsName agent,
        String reason,
        @Nullable Requester requester,
        String outcome,
        @Nullable TemplateKey template,
        @Nullable String reply,
        int attempts,
        List<String> errors,
        @Nullable String templateProblem,
        Cost cost,
        Instant dueAt,
        @Nullable Instant startedAt,
        @Nullable Instant finishedAt) {

    /** The kind of each error, without what the other side said. */
    public List<String> causes() {
        return errors.stream().map(error -> error.split(":", 2)[0]).toList();
    }
}
