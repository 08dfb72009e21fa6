package dev.plenum.prompt;

import java.util.Map;

/** Who a hosted agent is. Absent parts are empty. */
public record Persona(String role, String background, String goal, String responseFormat) {

    /** @param shortName stands in for an absent role */
    public Map<String, Object> fields(String shortName) {
        return Map.of(
                "Persona",
                Map.of(
                        "Role",
                        role.isBlank() ? shortName : role.strip(),
                        "Background",
                        background,
                        "Goal",
                        goal,
                        "ResponseFormat",
                        responseFormat));
    }
}
