package dev.plenum.team.edit;

import dev.plenum.core.Refusal;
import dev.plenum.template.TemplateProblem;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Where a change reports what is wrong with it, field by field, so that one attempt shows every problem. */
public final class Findings {

    public enum Severity {
        WARNING,
        INVALID,
        FORBIDDEN
    }

    /**
     * One problem or warning.
     *
     * @param path leads to the field, such as {@code agents, lead.acme.eth, model}
     * @param line within the field's own text, or 0
     */
    public record Finding(Severity severity, List<String> path, int line, String text) {}

    private final List<String> path;
    private final Consumer<Finding> sink;

    public Findings(Consumer<Finding> sink) {
        this(List.of(), sink);
    }

    private Findings(List<String> path, Consumer<Finding> sink) {
        this.path = path;
        this.sink = sink;
    }

    public Findings at(Object field) {
        List<String> longer = new ArrayList<>(path);
        longer.add(field.toString());
        return new Findings(longer, sink);
    }

    public void warning(String text) {
        sink.accept(new Finding(Severity.WARNING, path, 0, text));
    }

    public void problem(String text) {
        sink.accept(new Finding(Severity.INVALID, path, 0, text));
    }

    void forbidden(String text) {
        sink.accept(new Finding(Severity.FORBIDDEN, path, 0, text));
    }

    /** Runs a step, and reports its refusal here. */
    void attempt(Runnable step) {
        try {
            step.run();
        } catch (TemplateProblem e) {
            String text = "In the template's line " + e.line() + ", column " + e.column() + ": " + e.reason();
            sink.accept(new Finding(Severity.INVALID, path, e.line(), text));
        } catch (Refusal e) {
            problem(e.getMessage());
        }
    }
}
