package dev.plenum.runtime;

import dev.plenum.prompt.Assembler;
import dev.plenum.team.Agent;
import dev.plenum.template.TemplateKey;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Function;

/** Renders the templates that a runtime needs along the way, with the same fallback as a turn's own. */
public final class Prompts {
    private final Assembler assembler;

    public Prompts(Assembler assembler) {
        this.assembler = assembler;
    }

    public String render(Call call, TemplateKey key, Map<String, Object> own) {
        Assembler.Source source = new Assembler.Source(key, call.agent().template(key));
        return reporting(call, problems -> assembler.render(call.scene(), call.addressed(), source, own, problems))
                .stripTrailing();
    }

    /** For a sub-agent, whose prompt the engine has not built. */
    public String system(Call call) {
        Agent agent = call.agent();
        String persona = reporting(
                call,
                problems -> assembler.persona(
                        call.scene(),
                        call.addressed(),
                        agent.model() == null ? null : agent.persona(),
                        agent.template(TemplateKey.PERSONA),
                        problems));
        return persona + render(call, TemplateKey.systemOf(agent.role()), Map.of());
    }

    private static String reporting(Call call, Function<Map<TemplateKey, String>, String> rendering) {
        Map<TemplateKey, String> problems = new EnumMap<>(TemplateKey.class);
        String text = rendering.apply(problems);
        problems.forEach((key, problem) -> call.journal().templateFailed(call.agent(), key, problem));
        return text;
    }
}
