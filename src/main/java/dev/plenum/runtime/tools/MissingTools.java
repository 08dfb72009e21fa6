package dev.plenum.runtime.tools;

import static java.util.Objects.requireNonNull;

import dev.plenum.core.EnsName;
import dev.plenum.core.Reply;
import dev.plenum.core.Wording;
import dev.plenum.platform.http.Deadline;
import dev.plenum.prompt.Prompt;
import dev.plenum.runtime.AgentRuntime;
import dev.plenum.runtime.Answer;
import dev.plenum.runtime.Call;
import dev.plenum.team.Abilities;
import dev.plenum.team.Agent;
import dev.plenum.team.Answering;
import dev.plenum.team.Model;
import dev.plenum.template.TemplateKey;
import java.util.List;
import java.util.stream.Stream;

/** Tells the model and the thread when a turn goes on without some of its tools, so that no guess passes for a look-up. */
public final class MissingTools implements AgentRuntime {
    private final Toolbox toolbox;
    private final AgentRuntime hosted;

    public MissingTools(Toolbox toolbox, AgentRuntime hosted) {
        this.toolbox = toolbox;
        this.hosted = hosted;
    }

    @Override
    public Answer answer(Call call) {
        Agent agent = call.agent();
        if (agent.isGrounded() && agent.answeringMode() == Answering.Mode.DIRECT) {
            return hosted.answer(call);
        }
        Deadline deadline = Deadline.after(call.timeout());
        List<String> down = takesTools(call)
                ? toolbox.down(call)
                : Stream.concat(
                                Toolbox.grantedTo(call).stream().map(Abilities.Grant::source),
                                agent.abilities().delegates().stream().map(EnsName::shortName))
                        .distinct()
                        .toList();
        // In whole seconds, so that a time-out still names the setting's own value.
        Call rest = call.within(call.timeout()
                .minusSeconds(call.timeout().minus(deadline.remaining()).toSeconds()));
        if (down.isEmpty()) {
            return hosted.answer(rest);
        }
        String names = String.join(", ", down);
        Prompt prompt = call.prompt();
        Answer answer = hosted.answer(rest.with(new Prompt(
                prompt.system().stripTrailing() + "\n\n" + Wording.of("servers.down", names),
                prompt.messages(),
                prompt.turnPrompt())));
        if (answer instanceof Answer.Replied replied && isRead(call.key(), Reply.of(replied.text()))) {
            String text = Wording.of("warning.no-tools", names) + "\n\n"
                    + Reply.of(replied.text()).text();
            return new Answer.Replied(text, replied.session(), replied.usage());
        }
        return answer;
    }

    private static boolean takesTools(Call call) {
        Agent agent = call.agent();
        Model model = agent.abilities()
                .answering()
                .modelFor(Answering.Stage.RESEARCH, call.team())
                .filter(researcher -> agent.isGrounded())
                .orElse(requireNonNull(agent.model()));
        return model.toolCalls() != Model.ToolCalls.NONE;
    }

    /** A bare marker, and a deliberation's conclusion and audit, are read by the rules and not by people. */
    private static boolean isRead(TemplateKey key, Reply reply) {
        return !reply.text().isBlank()
                && !reply.isOnlyMarkers()
                && (!key.isOfDeliberations() || key == TemplateKey.ROUND_BLIND || key == TemplateKey.ROUND_OPEN);
    }
}
