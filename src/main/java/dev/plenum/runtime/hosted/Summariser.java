package dev.plenum.runtime.hosted;

import dev.plenum.core.Failure.Cause;
import dev.plenum.core.Message;
import dev.plenum.core.Reply;
import dev.plenum.platform.http.CallFailed;
import dev.plenum.platform.http.Deadline;
import dev.plenum.prompt.ContextWindow;
import dev.plenum.prompt.Layers;
import dev.plenum.prompt.Prompt;
import dev.plenum.runtime.AgentMemory;
import dev.plenum.runtime.AgentMemory.Summary;
import dev.plenum.runtime.Call;
import dev.plenum.runtime.Prompts;
import dev.plenum.runtime.Step;
import dev.plenum.runtime.model.ModelResponse;
import dev.plenum.runtime.model.Models;
import dev.plenum.team.Model;
import dev.plenum.template.TemplateKey;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jboss.logging.Logger;

/** Extends an agent's summary of a long thread, from the messages that this agent may see. */
record Summariser(Models models, Prompts prompts) {
    private static final Logger LOG = Logger.getLogger(Summariser.class);

    /** If the model fails or the budget is out, the summary stays as it was, and the prompt loses its oldest messages instead. */
    Summary upToDate(Call call, Model model, Deadline deadline) {
        AgentMemory agentMemory = call.context().agentMemory();
        List<Message> seen = call.seen();
        Summary summary = (seen.size() > ContextWindow.NEWEST_KEPT ? agentMemory.summary() : Optional.<Summary>empty())
                .orElse(new Summary(0, ""));
        List<Message> middle = seen.subList(0, Math.max(0, seen.size() - ContextWindow.NEWEST_KEPT)).stream()
                .filter(ContextWindow::canBeSummarised)
                .toList();
        int covered = summary.upTo();
        List<Message> left =
                middle.stream().filter(message -> message.seq() > covered).toList();
        if (left.isEmpty()
                || !agentMemory.wantsSummary(
                        seen.size() - middle.size() + left.size(), left.get(0).seq())) {
            return summary;
        }
        try {
            while (!left.isEmpty() && !call.journal().isOutOfBudget()) {
                List<Message> batch = left.subList(0, howManyFit(left, Models.budget(model) / 2));
                summary = extend(call, model, summary, batch, deadline);
                agentMemory.keep(summary);
                left = left.subList(batch.size(), left.size());
            }
        } catch (CallFailed e) {
            LOG.warnf(
                    "%s could not summarise conversation %s (%s).",
                    call.agent().name(),
                    call.scene().conversationId(),
                    e.failure().cause());
        }
        return summary;
    }

    private Summary extend(Call call, Model model, Summary before, List<Message> batch, Deadline deadline) {
        String instruction = prompts.render(call, TemplateKey.SUMMARY, fields(before));
        String messages = batch.stream()
                .map(message -> message.author().name() + ": " + message.text())
                .collect(Collectors.joining("\n\n"));
        if (batch.size() == 1) {
            // One message alone can be longer than the context, and no token is shorter than a character.
            messages = StringUtils.abbreviate(messages, Math.max(100, Models.budget(model)));
        }
        ModelResponse response = models.ask(call, model, new Prompt(instruction, List.of(), messages), deadline);
        String text = response.marked(Reply.of(response.text()).text());
        if (text.isBlank()) {
            throw new CallFailed(Cause.EMPTY_REPLY, "");
        }
        int upTo = batch.stream().mapToInt(Message::seq).max().orElseThrow();
        Step step = call.newStep("summary " + upTo, Step.Kind.SUMMARY, "up to message " + upTo, instruction);
        call.journal().note(step.done(text, response.usage()));
        return new Summary(upTo, text);
    }

    static Map<String, Object> fields(Summary summary) {
        return Map.of("Summary", Map.of("Text", summary.text()));
    }

    private static int howManyFit(List<Message> messages, int budget) {
        int count = 0;
        int used = 0;
        for (Message message : messages) {
            used += Layers.tokens(message.text());
            if (count > 0 && used > budget) {
                break;
            }
            count++;
        }
        return count;
    }
}
