package dev.plenum.runtime.hosted;

import dev.plenum.core.Json;
import dev.plenum.core.Message;
import dev.plenum.platform.http.CallFailed;
import dev.plenum.prompt.ContextWindow;
import dev.plenum.prompt.Layers;
import dev.plenum.prompt.Prompt;
import dev.plenum.prompt.PromptFile;
import dev.plenum.runtime.AgentMemory;
import dev.plenum.runtime.Call;
import dev.plenum.runtime.Prompts;
import dev.plenum.runtime.Step;
import dev.plenum.runtime.files.FileRoom;
import dev.plenum.runtime.model.Exchange;
import dev.plenum.runtime.tools.Tool;
import dev.plenum.template.TemplateKey;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;

/** Fits one turn's prompt to its model. */
final class PromptFitter {
    private final Call call;
    private final Prompts prompts;
    private final Map<UUID, Integer> threads;
    private final List<ContextWindow.Memory> memories;
    private final int summaryUpTo;
    private final String summaryNote;
    private final FileRoom room;
    private int budget;

    /** @param fit how it was fitted */
    record Fitted(Prompt prompt, Layers.Fit fit) {
        boolean isFull() {
            return fit.system() + fit.question() > fit.budget() * 0.8;
        }
    }

    PromptFitter(Call call, int budget, Prompts prompts, Recall recall, AgentMemory.Summary summary, FileRoom room) {
        this.room = room;
        this.call = call;
        this.prompts = prompts;
        this.threads = recall.threads();
        this.memories = recall.messages();
        this.budget = budget;
        this.summaryUpTo = summary.upTo();
        this.summaryNote =
                summary.upTo() == 0 ? "" : prompts.render(call, TemplateKey.SUMMARY_NOTE, Summariser.fields(summary));
    }

    FileRoom room() {
        return room;
    }

    Fitted frame(Prompt whole, List<Layers.Part> documents) {
        return frame(whole, documents, List.of(), 0, 0);
    }

    /**
     * Providers cache and sign a loop's prefix, so room for its steps is set aside a quarter of the budget at a time.
     * The fit then stays as it is, across a restart too, until the steps have used that up.
     */
    Fitted frameStep(Prompt whole, List<Layers.Part> documents, List<Tool> tools, List<Exchange> exchanges) {
        List<String> steps = exchanges.stream().flatMap(Exchange::texts).toList();
        int images = exchanges.stream()
                .flatMap(exchange -> exchange.images().stream())
                .mapToInt(PromptFile::tokens)
                .sum();
        int quarter = Math.max(1, budget / 4);
        return frame(
                whole,
                documents,
                Stream.concat(tools.stream().map(Tool::text), steps.stream()).toList(),
                images,
                quarter - (images + steps.stream().mapToInt(Layers::tokens).sum()) % quarter);
    }

    /** @param more what else the request holds */
    private Fitted frame(Prompt whole, List<Layers.Part> documents, List<String> more, int moreTokens, int spare) {
        String memoryNote = memories.isEmpty() ? "" : prompts.render(call, TemplateKey.MEMORY, Map.of());
        // A sub-agent's task is its turn prompt, and not one of its messages too.
        List<Message> seen = call.seen()
                .subList(
                        0, Math.min(call.seen().size(), call.prompt().messages().size()));
        Function<Prompt, ContextWindow> windowOf = prompt -> new ContextWindow(
                room.fill(prompt), seen, call.scene().openingSeq(), memories, memoryNote, summaryUpTo, summaryNote);
        ContextWindow window = windowOf.apply(whole);
        Layers.Fit fit = window.layers(documents, more, moreTokens).fit(budget, spare);
        String outline = Json.write(new ContextWindow.Outline(threads, memoryNote, summaryUpTo, summaryNote, fit));
        Step step = call.newStep(call.context().path() + Step.PROMPT_KEY, Step.Kind.PROMPT, Step.PROMPT_KEY, "");
        call.journal().note(step.done(outline));
        if (call.context().path().isEmpty()) {
            // The turn's trace has its own prompt. A stage's part is in that stage's step.
            call.journal().fitted(windowOf.apply(call.prompt()).kept(fit));
        }
        Prompt fitted = window.prompt(fit);
        // Documents come last, so that they stand beside the question that found them.
        List<Prompt.Entry> entries = Stream.concat(
                        fitted.messages().stream(),
                        documents.stream()
                                .limit(fit.keptDocuments().size())
                                .map(part -> Prompt.Entry.user(part.text())))
                .toList();
        return new Fitted(new Prompt(fitted.system(), entries, fitted.turnPrompt()), fit);
    }

    /** Whether the request that failed is worth making again with less in it. */
    boolean asksAgain(CallFailed e, Fitted refused, List<Exchange> steps) {
        List<PromptFile> sent = Stream.concat(
                        refused.prompt().files().stream(), steps.stream().flatMap(step -> step.images().stream()))
                .toList();
        return room.dropsImages(e.failure(), sent) || (e.isPromptTooLong() && halve(refused));
    }

    /** For a provider that counts otherwise than we do. False when there is nothing left to give up. */
    private boolean halve(Fitted refused) {
        Layers.Fit fit = refused.fit();
        budget = fit.system() + fit.question() + (fit.documents() + fit.history()) / 2;
        return room.halve(refused.prompt()) || fit.documents() + fit.history() > 0;
    }
}
