package dev.plenum.template.go;

import dev.plenum.template.go.Lexer.Kind;
import dev.plenum.template.go.Lexer.Token;
import dev.plenum.template.go.Syntax.Action;
import dev.plenum.template.go.Syntax.Block;
import dev.plenum.template.go.Syntax.Branch;
import dev.plenum.template.go.Syntax.Pipeline;
import dev.plenum.template.go.Syntax.Plain;
import dev.plenum.template.go.Syntax.Statement;
import dev.plenum.template.go.Type.Basic;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Writes the FreeMarker that renders what a Go template would. */
public final class Translator {
    /** The variable under which the result expects the functions that follow Go's rules. */
    public static final String FUNCTIONS = "go";

    private static final String QUOTED = "\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]++|\\\\.)*+'";
    // What a colon or a comma follows is the start of JSON.
    private static final Pattern ACTION =
            Pattern.compile("\\{\\{-? *+(?:\\.(?!\\.)|\\$(?!\\{)|/\\*|[(`]|(?:[+-]?\\w++|" + QUOTED + ")(?! *+[:,]))");
    private static final Set<String> RESERVED =
            Set.of(FUNCTIONS, "as", "in", "using", "true", "false", "lt", "lte", "gt", "gte");

    private final Expressions expressions = new Expressions();
    private final MappedText out;
    private final Set<String> reassigned;
    private final Set<String> names = new HashSet<>(RESERVED);
    private final Map<String, Integer> uses = new HashMap<>();
    private boolean inLoop;

    private Translator(MappedText out, Set<String> reassigned) {
        this.out = out;
        this.reassigned = reassigned;
    }

    public static boolean hasAction(String source) {
        return ACTION.matcher(source).find();
    }

    /**
     * Throws {@link GoProblem} for what is wrong, and for what would not render as in Go.
     *
     * @param source without line breaks and tabs
     */
    public static Translation translate(String source) {
        Parser.Parsed parsed = Parser.parse(source);
        Translator translator = new Translator(new MappedText(source.length()), parsed.reassigned());
        translator.names.addAll(GoTypes.FIELDS.fields().keySet());
        Scope scope = new Scope(null, GoValue.root(GoTypes.FIELDS));
        scope.declare("$", scope.dot());
        translator.body(parsed.body(), scope);
        return translator.out.finish();
    }

    private void body(List<Statement> body, Scope scope) {
        for (Statement statement : body) {
            if (statement instanceof Plain plain) {
                plain(plain.token());
            } else if (statement instanceof Action action) {
                action(action, scope);
            } else if (statement instanceof Block block) {
                if (block.keyword().equals("range")) {
                    range(block, scope);
                } else {
                    conditional(block, scope.inner());
                }
            }
        }
    }

    private void plain(Token token) {
        if (token.kind() == Kind.TEXT) {
            out.text(token.at(), token.text());
        } else if (token.kind() == Kind.COMMENT) {
            out.comment(token.at(), token.text());
        } else if (inLoop) {
            out.markup(token.at(), "<#" + token.text() + ">");
        } else {
            throw GoProblem.syntax(token.at(), "{{" + token.text() + "}} belongs inside a range, before its {{else}}.");
        }
    }

    private void action(Action action, Scope scope) {
        GoValue value = expressions.pipeline(action.pipeline(), scope);
        if (action.pipeline().variables().isEmpty()) {
            Expressions.checkPrintable(value, action.at());
            out.markup(action.at(), "${" + value.shown().text() + "}");
        } else {
            set(action.at(), action.pipeline(), value, scope);
        }
    }

    private void conditional(Block block, Scope scope) {
        boolean movesDot = block.keyword().equals("with");
        int open = 0;
        for (Branch branch : block.branches()) {
            GoValue value = expressions.pipeline(branch.pipeline(), scope);
            boolean hasVariable = !branch.pipeline().variables().isEmpty();
            if (open > 0 && !hasVariable && (!movesDot || value.stable())) {
                out.markup(branch.at(), "<#elseif " + value.test().text() + ">");
            } else {
                out.markup(branch.at(), open++ > 0 ? "<#else>" : "");
                if (hasVariable) {
                    value = set(branch.at(), branch.pipeline(), value, scope);
                }
                if (movesDot && !value.stable()) {
                    value = assign(branch.at(), fresh("value"), value);
                }
                out.markup(branch.at(), "<#if " + value.test().text() + ">");
            }
            body(branch.body(), movesDot ? new Scope(scope, value) : scope.inner());
        }
        if (block.otherwise() != null) {
            out.markup(block.otherwise().at(), "<#else>");
            body(block.otherwise().body(), scope.inner());
        }
        out.markup(block.endAt(), "</#if>".repeat(open));
    }

    private void range(Block block, Scope scope) {
        Branch loop = block.branches().get(0);
        List<Token> variables = loop.pipeline().variables();
        if (!loop.pipeline().declares()) {
            throw GoProblem.unsupported(variables.get(0).at(), "A range with = in place of :=");
        }
        GoValue subject = expressions.pipeline(loop.pipeline(), scope).passed(loop.at());
        boolean wasInLoop = inLoop;
        inLoop = true;
        body(loop.body(), openLoop(loop.at(), subject, variables, scope));
        inLoop = false;
        if (block.otherwise() != null) {
            int at = block.otherwise().at();
            out.markup(at, "<#else>");
            // With nothing to range over, Go leaves the empty list itself in the variables.
            Scope empty = scope.inner();
            variables.forEach(variable -> declare(at, variable, subject, empty, subject.stable()));
            body(block.otherwise().body(), empty);
        }
        inLoop = wasInLoop;
        out.markup(block.endAt(), "</#list>");
    }

    private Scope openLoop(int at, GoValue subject, List<Token> variables, Scope scope) {
        boolean keyed = variables.size() == 2;
        String name = fresh(
                variables.isEmpty() ? "item" : variables.get(keyed ? 1 : 0).text());
        Code listed = subject.code();
        String declared = name;
        GoValue key;
        GoValue item;
        if (subject.type() instanceof Type.ListOf list) {
            key = GoValue.named(Basic.INTEGER, name + "?index");
            item = GoValue.named(list.item(), name);
        } else if (subject.type() == Basic.MAP) {
            key = GoValue.named(Basic.TEXT, fresh(keyed ? variables.get(0).text() : "key"));
            item = GoValue.named(Basic.TEXT, name);
            declared = key.code().text() + ", " + name;
        } else {
            key = GoValue.named(Basic.ANY, name + ".key");
            item = GoValue.named(
                    subject.type() == Basic.INTEGER ? Basic.INTEGER : Basic.ANY, keyed ? name + ".value" : name);
            listed = Code.call(keyed ? "pairs" : "items", List.of(listed));
        }
        out.markup(at, "<#list " + listed.text() + " as " + declared + ">");
        Scope inner = new Scope(scope, item);
        for (int i = 0; i < variables.size(); i++) {
            declare(at, variables.get(i), keyed && i == 0 ? key : item, inner, true);
        }
        return inner;
    }

    /** Carries out a pipeline's {@code :=} or {@code =}, and gives the variable. */
    private GoValue set(int at, Pipeline pipeline, GoValue value, Scope scope) {
        Token variable = pipeline.variables().get(0);
        if (pipeline.declares()) {
            declare(at, variable, value, scope, value.isRoot());
        } else if (scope.variable(variable).isRoot()) {
            throw GoProblem.unsupported(variable.at(), "Giving $ another value");
        } else {
            assign(at, scope.variable(variable).code().text(), value);
        }
        return scope.variable(variable);
    }

    /** @param alias whether the value can stand wherever the variable does */
    private void declare(int at, Token variable, GoValue value, Scope scope, boolean alias) {
        String name = variable.text();
        if (reassigned.contains(name)) {
            // It may come to hold a value of another kind.
            scope.declare(
                    name, GoValue.of(Basic.ANY, assign(at, fresh(name), value).code()));
        } else {
            scope.declare(name, alias ? value : assign(at, fresh(name), value));
        }
    }

    private GoValue assign(int at, String name, GoValue value) {
        out.markup(at, "<#assign " + name + " = " + value.passed(at).code().text() + ">");
        return GoValue.named(value.type(), name);
    }

    /** FreeMarker's variables have no block scope, so each of Go's gets a name of its own. */
    private String fresh(String wanted) {
        String base = wanted.matches("\\$?[A-Za-z_]\\w{0,40}") ? wanted.replace("$", "") : "value";
        String name = base;
        while (!names.add(name)) {
            name = base + (uses.merge(base, 1, Integer::sum) + 1);
        }
        return name;
    }
}
