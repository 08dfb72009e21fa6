package dev.plenum.template.go;

import dev.plenum.core.Nearest;
import dev.plenum.template.go.Lexer.Kind;
import dev.plenum.template.go.Lexer.Token;
import dev.plenum.template.go.Syntax.Operand;
import dev.plenum.template.go.Syntax.Pipeline;
import dev.plenum.template.go.Type.Basic;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Translates pipelines. It uses FreeMarker's own operators only where they give just what Go's do. */
final class Expressions {
    private static final Set<String> UNSUPPORTED = Set.of("call", "html", "js", "slice", "urlquery");
    private static final Map<String, String> OPERATORS =
            Map.of("eq", " == ", "ne", " != ", "lt", " lt ", "le", " lte ", "gt", " gt ", "ge", " gte ");
    private static final Pattern PLAIN_KEY = Pattern.compile("[A-Za-z_]\\w*");
    // "and" and "or" repeat their operands, so nesting them can double the text at each level.
    private static final long MOST_CHARACTERS = 20_000_000;

    private long characters;

    GoValue pipeline(Pipeline pipeline, Scope scope) {
        GoValue value = null;
        for (List<Operand> command : pipeline.commands()) {
            value = command(command, value, scope);
        }
        return Objects.requireNonNull(value);
    }

    private GoValue command(List<Operand> command, @Nullable GoValue piped, Scope scope) {
        Operand first = command.get(0);
        Token name = first.token();
        if (!isFunction(name) || !first.fields().isEmpty()) {
            GoValue value = operand(first, scope);
            if (command.size() > 1 || piped != null || name.is("nil")) {
                Token last = first.fields().isEmpty()
                        ? name
                        : first.fields().get(first.fields().size() - 1);
                throw new GoProblem(name.at(), last.text() + " is not a function, so it cannot be called.");
            }
            return value;
        }
        List<GoValue> arguments = new ArrayList<>();
        for (Operand argument : command.subList(1, command.size())) {
            arguments.add(operand(argument, scope).passed(argument.token().at()));
        }
        if (piped != null) {
            arguments.add(piped.passed(name.at()));
        }
        if (name.is("printf") && command.size() > 1 && command.get(1).token().kind() == Kind.STRING) {
            Token format = command.get(1).token();
            Printer.checkFormat(Literals.string(format), format.at());
        }
        return counted(call(name, arguments), name);
    }

    private static boolean isFunction(Token token) {
        return token.kind() == Kind.WORD && !token.is("true") && !token.is("false") && !token.is("nil");
    }

    private GoValue operand(Operand operand, Scope scope) {
        Token token = operand.token();
        GoValue value = operand.inner() != null ? pipeline(operand.inner(), scope) : term(token, scope);
        for (Token field : operand.fields()) {
            value = counted(field(value, field), field);
        }
        return counted(value, token);
    }

    private GoValue term(Token token, Scope scope) {
        if (isFunction(token)) {
            return call(token, List.of());
        }
        return switch (token.kind()) {
            case DOT, FIELD -> scope.dot();
            case VARIABLE -> scope.variable(token);
            case STRING -> GoValue.of(Basic.TEXT, Code.quote(Literals.string(token)));
            case CHARACTER -> number(Literals.character(token));
            case NUMBER -> number(Literals.number(token));
            default ->
                token.is("nil")
                        ? GoValue.named(Basic.ANY, Translator.FUNCTIONS + ".nil")
                        : GoValue.named(Basic.BOOLEAN, token.text());
        };
    }

    private static GoValue number(Number number) {
        return number instanceof Long
                ? GoValue.of(Basic.INTEGER, new Code(number.toString(), number.longValue() < 0))
                : GoValue.of(Basic.ANY, Code.call("float", List.of(Code.quote(number.toString()))));
    }

    private static GoValue field(GoValue owner, Token field) {
        String name = field.text().substring(1);
        if (owner.type() instanceof Type.Struct struct) {
            Type type = struct.fields().get(name);
            if (type == null) {
                throw new GoProblem(
                        field.at(), Nearest.unknownField(name, struct.fields().keySet()));
            }
            return GoValue.of(
                            type, owner.isRoot() ? Code.of(name) : owner.code().followedBy(field.text()))
                    .stableIf(owner.stable());
        }
        if (owner.type() == Basic.MAP) {
            Code entry = owner.code()
                    .followedBy(
                            PLAIN_KEY.matcher(name).matches()
                                    ? field.text()
                                    : "[" + Code.quote(name).text() + "]");
            return new GoValue(
                    Basic.ANY,
                    entry,
                    entry.followedBy("?has_content"),
                    orElse(entry, Printer.NO_VALUE),
                    owner.stable());
        }
        if (owner.type() == Basic.ANY) {
            return GoValue.of(Basic.ANY, Code.call("field", List.of(owner.code(), Code.quote(name))));
        }
        throw new GoProblem(
                field.at(),
                "Unknown field " + name + ". "
                        + (owner.type() instanceof Type.ListOf
                                ? "This is a list: use range or index to reach its items."
                                : "This value has no fields. Inside range and with, $" + field.text()
                                        + " starts from the top."));
    }

    private GoValue call(Token function, List<GoValue> arguments) {
        String name = function.text();
        List<Code> codes = arguments.stream().map(GoValue::code).toList();
        return switch (name) {
            case "and", "or" -> choice(function, expect(function, arguments, 1, true));
            case "not" -> not(expect(function, arguments, 1, false).get(0).test());
            case "eq", "ne", "lt", "le", "gt", "ge" -> {
                expect(function, arguments, 2, name.equals("eq"));
                // FreeMarker's == takes look-alike texts, such as ² and 2, as equal.
                boolean integers =
                        arguments.size() == 2 && arguments.stream().allMatch(each -> each.type() == Basic.INTEGER);
                yield GoValue.of(
                        Basic.BOOLEAN,
                        integers
                                ? Code.join(Objects.requireNonNull(OPERATORS.get(name)), codes)
                                : Code.call(name, codes));
            }
            case "len" -> {
                Type type = expect(function, arguments, 1, false).get(0).type();
                boolean sized = type == Basic.MAP || type instanceof Type.ListOf;
                yield GoValue.of(Basic.INTEGER, sized ? codes.get(0).followedBy("?size") : Code.call(name, codes));
            }
            case "index" -> index(expect(function, arguments, 1, true), codes);
            case "print", "println", "printf" -> {
                expect(function, arguments, name.equals("printf") ? 1 : 0, true);
                arguments.forEach(argument -> checkPrintable(argument, function.at()));
                yield GoValue.of(Basic.TEXT, Code.call(name, codes));
            }
            default ->
                throw UNSUPPORTED.contains(name)
                        ? GoProblem.unsupported(function.at(), "The function " + name)
                        : new GoProblem(
                                function.at(),
                                "Unknown function " + name + ". A field starts with a dot."
                                        + " If this is not a Go template, start it with <#ftl>.");
        };
    }

    static void checkPrintable(GoValue value, int at) {
        Type type = value.type() instanceof Type.ListOf list ? list.item() : value.type();
        if (type instanceof Type.Struct struct) {
            throw new GoProblem(
                    at,
                    Printer.NO_STRUCTS + " It has "
                            + String.join(", ", new TreeSet<>(struct.fields().keySet())) + ".");
        }
    }

    /** The first operand that decides, or else the last. Those after it are not evaluated. */
    private GoValue choice(Token function, List<GoValue> operands) {
        Code test = Code.join(
                function.is("and") ? " && " : " || ",
                operands.stream().map(GoValue::test).toList());
        Type first = operands.get(0).type();
        Type type = operands.stream().allMatch(each -> each.type().equals(first)) ? first : Basic.ANY;
        if (type == Basic.BOOLEAN) {
            return GoValue.of(type, test);
        }
        GoValue rest = operands.get(operands.size() - 1);
        for (int i = operands.size() - 2; i >= 0; i--) {
            GoValue operand = operands.get(i);
            String sides = function.is("and")
                    ? rest.code().text() + ", " + operand.code().text()
                    : operand.code().text() + ", " + rest.code().text();
            rest = counted(GoValue.of(type, operand.test().followedBy("?then(" + sides + ")")), function);
        }
        return new GoValue(type, rest.code(), test, rest.shown(), false);
    }

    // FreeMarker's parser is slow on brackets that follow a "!".
    private static GoValue not(Code test) {
        boolean simple = !test.operand().contains("(");
        return GoValue.of(Basic.BOOLEAN, simple ? new Code("!" + test.text(), true) : Code.call("not", List.of(test)));
    }

    private static GoValue index(List<GoValue> arguments, List<Code> codes) {
        GoValue owner = arguments.get(0);
        if (arguments.size() == 2
                && owner.type() == Basic.MAP
                && arguments.get(1).type() == Basic.TEXT) {
            Code entry = owner.code().followedBy("[" + codes.get(1).text() + "]");
            return new GoValue(Basic.TEXT, orElse(entry, ""), entry.followedBy("?has_content"), entry, false);
        }
        Type type = arguments.size() == 2 && owner.type() instanceof Type.ListOf list ? list.item() : Basic.ANY;
        return GoValue.of(type, Code.call("index", codes));
    }

    private static Code orElse(Code entry, String fallback) {
        return Code.join("!", List.of(entry, Code.quote(fallback)));
    }

    private static List<GoValue> expect(Token function, List<GoValue> arguments, int count, boolean orMore) {
        if (arguments.size() < count || (arguments.size() > count && !orMore)) {
            throw new GoProblem(
                    function.at(),
                    function.text() + " takes " + (orMore ? "at least " : "") + count
                            + (count == 1 ? " argument" : " arguments") + ", and has " + arguments.size() + ".");
        }
        return arguments;
    }

    private GoValue counted(GoValue value, Token token) {
        characters += value.code().text().length() + value.test().text().length();
        if (characters > MOST_CHARACTERS) {
            throw MappedText.tooInvolved(token.at());
        }
        return value;
    }
}
