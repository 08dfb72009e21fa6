package dev.plenum.template.fields;

import static java.util.Map.entry;

import dev.plenum.template.TemplateKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The fields that only some templates have. Their samples are what says which these are. */
public final class OwnFields {
    private static final Map<String, Object> DELIBERATION = Map.of(
            "Deliberation",
            Map.ofEntries(
                    entry("Question", "Should we raise the excess for hail?"),
                    entry("Round", 2),
                    entry("Rounds", 3),
                    entry("Others", List.of("critic", "synthesizer")),
                    entry("Conclusion", "{\"recommendation\":\"Raise it.\"}"),
                    entry("Objection", "recommendation - by how much?"),
                    entry("IsRetry", false)));

    private static final Map<String, Object> RESEARCH = Map.of(
            "Research",
            Map.ofEntries(
                    entry("Question", "What is the excess for hail?"),
                    entry("Earlier", List.of("Is hail covered?")),
                    entry("CanSearch", true),
                    entry("Feedback", "Find the figure."),
                    entry("Draft", "It is 250 euros [12]."),
                    entry("LastRound", true),
                    entry("Passages", List.of("[12] Cover > Storms (cover.md): The excess for hail is 250 euros.")),
                    entry("MostCalls", 5)));

    private OwnFields() {}

    public static Map<String, Object> sampleOf(TemplateKey key) {
        return switch (key) {
            case PERSONA ->
                Map.of(
                        "Persona",
                        Map.ofEntries(
                                entry("Role", "a claims handler"),
                                entry("Background", "You have settled home insurance claims for ten years."),
                                entry("Goal", "Tell people plainly what is covered."),
                                entry("ResponseFormat", "Three sentences at most.")));
            case TASK ->
                Map.of(
                        "Task",
                        Map.of(
                                "Description",
                                "Check claim 142 for signs of fraud.",
                                "ExpectedOutput",
                                "Yes or no, and why.",
                                "Previous",
                                List.of(Map.of(
                                        "Agent", "policy", "Task", "Find the excess.", "Output", "250 euros."))));
            case ENVIRONMENT ->
                Map.of(
                        "Environment",
                        Map.of("Channel", "C07ABCDEF", "Platform", "slack", "Files", List.of("losses.csv")));
            case SUMMARY, SUMMARY_NOTE ->
                Map.of("Summary", Map.of("Text", "Sam reported hail damage, and claims found it covered."));
            case TEXT_TOOLS ->
                Map.of(
                        "Tools",
                        List.of(Map.ofEntries(
                                entry("Name", "crm--find"),
                                entry("Description", "Finds a customer."),
                                entry("Parameters", "{\"name\":{\"type\":\"string\"}}"))));
            case QUICK_ANSWER,
                    RESEARCH_SYSTEM,
                    RESEARCH_QUESTION,
                    GRADER,
                    JUDGE,
                    EVIDENCE,
                    FALLBACK_WITH_DOCS,
                    FALLBACK_NO_DOCS -> RESEARCH;
            default -> key.isOfDeliberations() ? DELIBERATION : Map.of();
        };
    }

    static Set<String> allNames() {
        return Arrays.stream(TemplateKey.values())
                .flatMap(key -> sampleOf(key).keySet().stream())
                .collect(Collectors.toSet());
    }

    /** Those of a template's own fields that it names and that have no known value, such as {@code Task.Description}. */
    public static List<String> madeUp(TemplateKey key, String content, Map<String, Object> known) {
        List<String> names = new ArrayList<>();
        sampleOf(key).forEach((name, sample) -> {
            Map<?, ?> real = known.get(name) instanceof Map<?, ?> parts ? parts : Map.of();
            if (sample instanceof Map<?, ?> parts) {
                parts.keySet().stream()
                        .filter(part -> !real.containsKey(part) && content.contains(part.toString()))
                        .forEach(part -> names.add(name + "." + part));
            } else if (content.contains(name)) {
                names.add(name);
            }
        });
        return names.stream().sorted().toList();
    }
}
