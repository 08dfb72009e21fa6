package dev.plenum.template.go;

import dev.plenum.core.Nearest;
import dev.plenum.template.fields.SortedEntries;
import dev.plenum.template.sandbox.BuiltInCosts;
import dev.plenum.template.sandbox.Checkpoint;
import dev.plenum.template.sandbox.RenderBudget;
import freemarker.template.TemplateBooleanModel;
import freemarker.template.TemplateDateModel;
import freemarker.template.TemplateHashModel;
import freemarker.template.TemplateHashModelEx;
import freemarker.template.TemplateMethodModelEx;
import freemarker.template.TemplateModel;
import freemarker.template.TemplateModelException;
import freemarker.template.TemplateModelIterator;
import freemarker.template.TemplateNumberModel;
import freemarker.template.TemplateScalarModel;
import freemarker.template.TemplateSequenceModel;
import java.nio.charset.StandardCharsets;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** What translated Go templates call where FreeMarker's rules differ from Go's. All of it is charged to the budget. */
public final class GoFunctions implements TemplateHashModel {
    private static final TemplateModel NIL = new SortedEntries.Missing();
    private static final int LONGEST_NUMBER = 100;

    private static final Map<String, Function> ALL = Map.ofEntries(
            function("truth", 1, given -> truth(given.get(0))),
            function("not", 1, given -> !truth(given.get(0))),
            function("eq", 2, GoFunctions::equalsAny),
            function("ne", 2, given -> !equalsAny(given)),
            function("lt", 2, given -> compare(given) < 0),
            function("le", 2, given -> compare(given) <= 0),
            function("gt", 2, given -> compare(given) > 0),
            function("ge", 2, given -> compare(given) >= 0),
            function("len", 1, given -> length(given.get(0))),
            function("index", 1, GoFunctions::index),
            function("field", 2, given -> field(given.get(0), BuiltInCosts.text(given.get(1)))),
            function("items", 1, given -> range(given.get(0), false)),
            function("pairs", 1, given -> range(given.get(0), true)),
            function("float", 1, given -> decimal(BuiltInCosts.text(given.get(0)))),
            function("text", 1, given -> isNil(given.get(0)) ? Printer.NO_VALUE : print(given, false)),
            function("print", 0, given -> print(given, false)),
            function("println", 0, given -> print(given, true)),
            function("printf", 1, GoFunctions::printf));

    private interface Body {
        Object apply(List<TemplateModel> arguments) throws TemplateModelException;
    }

    private record Function(String name, int fewestArguments, Body body) implements TemplateMethodModelEx {
        @Override
        @SuppressWarnings("rawtypes") // FreeMarker's interfaces predate generics.
        public Object exec(List arguments) throws TemplateModelException {
            List<TemplateModel> given = new ArrayList<>();
            for (Object argument : arguments) {
                if (argument == null) {
                    throw new TemplateModelException("This uses a field that this template does not have.");
                }
                given.add((TemplateModel) argument);
            }
            if (given.size() < fewestArguments) {
                throw new TemplateModelException(name + " has too few arguments.");
            }
            try {
                return body.apply(given);
            } catch (GoProblem problem) {
                throw new TemplateModelException(problem.reason(), problem);
            }
        }
    }

    @Override
    public @Nullable TemplateModel get(String name) {
        return name.equals("nil") ? NIL : ALL.get(name);
    }

    @Override
    public boolean isEmpty() {
        return false;
    }

    private static Map.Entry<String, Function> function(String name, int fewestArguments, Body body) {
        return Map.entry(name, new Function(name, fewestArguments, body));
    }

    private static boolean truth(TemplateModel value) throws TemplateModelException {
        if (value instanceof TemplateBooleanModel flag) {
            return flag.getAsBoolean();
        }
        if (value instanceof TemplateNumberModel number) {
            return number.getAsNumber().doubleValue() != 0;
        }
        if (value instanceof TemplateScalarModel text) {
            return !text.getAsString().isEmpty();
        }
        return !(value instanceof TemplateSequenceModel || value instanceof SortedEntries) || length(value) > 0;
    }

    private static boolean equalsAny(List<TemplateModel> given) throws TemplateModelException {
        Object first = plain(given.get(0));
        for (TemplateModel other : given.subList(1, given.size())) {
            if (Values.equal(first, plain(other))) {
                return true;
            }
        }
        return false;
    }

    private static int compare(List<TemplateModel> given) throws TemplateModelException {
        return Values.compare(plain(given.get(0)), plain(given.get(1)));
    }

    private static int length(TemplateModel value) throws TemplateModelException {
        if (value instanceof TemplateSequenceModel list) {
            return list.size();
        }
        if (value instanceof SortedEntries map) {
            return map.size();
        }
        if (!(value instanceof TemplateHashModel) && scalar(value) instanceof String text) {
            return text.getBytes(StandardCharsets.UTF_8).length;
        }
        throw new GoProblem("len takes text, a list or a map.");
    }

    private static TemplateModel index(List<TemplateModel> given) throws TemplateModelException {
        TemplateModel value = given.get(0);
        if (isNil(value)) {
            throw new GoProblem("index was given no value.");
        }
        for (Object key : plain(given.subList(1, given.size()))) {
            if (value instanceof TemplateSequenceModel list && key instanceof Long position) {
                if (position < 0 || position >= list.size()) {
                    throw new GoProblem(
                            "Index " + position + " is out of range: the list's length is " + list.size() + ".");
                }
                value = list.get(position.intValue());
            } else if (value instanceof SortedEntries map && key instanceof String name) {
                value = map.containsKey(name) ? map.get(name) : TemplateScalarModel.EMPTY_STRING;
            } else {
                throw new GoProblem("index takes a list and an integer, or a map and text.");
            }
        }
        return value;
    }

    private static TemplateModel field(TemplateModel owner, String name) throws TemplateModelException {
        if (isNil(owner)) {
            return owner;
        }
        if (!(owner instanceof TemplateHashModelEx hash)) {
            throw new GoProblem("Unknown field " + name + ". This value has no fields.");
        }
        TemplateModel value = hash.get(name);
        if (value == null) {
            throw new GoProblem(Nearest.unknownField(name, keys(hash)));
        }
        return value;
    }

    private static List<Object> range(TemplateModel subject, boolean keyed) throws TemplateModelException {
        List<Object> items = new ArrayList<>();
        if (subject instanceof TemplateSequenceModel list) {
            for (int i = 0; i < list.size(); i++) {
                items.add(item(i, list.get(i), keyed));
            }
        } else if (subject instanceof SortedEntries map) {
            for (String key : keys(map)) {
                items.add(item(key, map.get(key), keyed));
            }
        } else if (!keyed && subject instanceof TemplateNumberModel && scalar(subject) instanceof Long count) {
            Checkpoint.allowItems(Math.max(0, count));
            LongStream.range(0, count).forEach(i -> items.add(item(i, i, false)));
        } else if (!isNil(subject)) {
            throw new GoProblem("range takes a list or a map, or an integer with at most one variable.");
        }
        return items;
    }

    private static Object item(Object key, Object value, boolean keyed) {
        RenderBudget.current().spend(0);
        return keyed ? Map.of("key", key, "value", value) : value;
    }

    private static double decimal(String text) {
        double value = text.length() > LONGEST_NUMBER ? Double.NaN : NumberUtils.toDouble(text, Double.NaN);
        if (!Double.isFinite(value)) {
            throw new GoProblem("float takes a number in quotes.");
        }
        return value;
    }

    private static String print(List<TemplateModel> given, boolean line) throws TemplateModelException {
        return new Printer().print(plain(given), line);
    }

    private static String printf(List<TemplateModel> given) throws TemplateModelException {
        if (!(plain(given.get(0)) instanceof String format)) {
            throw new GoProblem("printf takes its format first, as text.");
        }
        return new Printer().printf(format, plain(given.subList(1, given.size())));
    }

    private static List<Object> plain(List<TemplateModel> models) throws TemplateModelException {
        List<Object> values = new ArrayList<>();
        for (TemplateModel model : models) {
            values.add(plain(model));
        }
        return values;
    }

    /** Goes one level down and no further, so lists that share their parts cannot multiply. */
    private static Object plain(TemplateModel value) throws TemplateModelException {
        if (value instanceof TemplateSequenceModel list) {
            List<Object> items = new ArrayList<>();
            for (int i = 0; i < list.size(); i++) {
                items.add(scalar(list.get(i)));
            }
            return items;
        }
        if (value instanceof SortedEntries map) {
            Map<String, Object> entries = new LinkedHashMap<>();
            for (String key : keys(map)) {
                entries.put(key, scalar(map.get(key)));
            }
            return entries;
        }
        return scalar(value);
    }

    private static Object scalar(TemplateModel value) throws TemplateModelException {
        RenderBudget.current().spend(0);
        if (value instanceof TemplateScalarModel text) {
            return isNil(value) ? Values.NIL : text.getAsString();
        }
        if (value instanceof TemplateBooleanModel flag) {
            return flag.getAsBoolean();
        }
        if (value instanceof TemplateNumberModel model) {
            Number number = model.getAsNumber();
            if (number instanceof Double || number.doubleValue() != (double) number.longValue()) {
                return number.doubleValue();
            }
            return number.longValue();
        }
        if (value instanceof TemplateDateModel time) {
            return time.getAsDate().toInstant().truncatedTo(ChronoUnit.SECONDS).toString();
        }
        throw new GoProblem(Printer.NO_STRUCTS);
    }

    private static List<String> keys(TemplateHashModelEx hash) throws TemplateModelException {
        List<String> keys = new ArrayList<>();
        for (TemplateModelIterator each = hash.keys().iterator(); each.hasNext(); ) {
            RenderBudget.current().spend(0);
            keys.add(BuiltInCosts.text(each.next()));
        }
        return keys;
    }

    private static boolean isNil(TemplateModel value) {
        return value instanceof SortedEntries.Missing;
    }
}
