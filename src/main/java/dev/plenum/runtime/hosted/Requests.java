package dev.plenum.runtime.hosted;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.plenum.runtime.Json;
import dev.plenum.team.Model;

/** Mends what LangChain4j writes and a provider would refuse. */
final class Requests {
    private Requests() {}

    static String mended(Model.Provider provider, String body) {
        if (provider != Model.Provider.GEMINI || !body.contains("\"functionResponse\"")) {
            return body;
        }
        JsonNode request = Json.read(body, JsonNode.class);
        if (request.path("contents") instanceof ArrayNode turns) {
            joinResults(turns);
        }
        return request.toString();
    }

    /** Gemini wants a turn of several calls answered by one turn, and LangChain4j writes one for each result. */
    private static void joinResults(ArrayNode turns) {
        for (int i = turns.size() - 1; i > 0; i--) {
            if (holdsResults(turns.get(i)) && holdsResults(turns.get(i - 1))) {
                ArrayNode later = turns.remove(i).withArrayProperty("parts");
                turns.get(i - 1).withArrayProperty("parts").addAll(later);
            }
        }
    }

    private static boolean holdsResults(JsonNode turn) {
        return turn.at("/parts/0").has("functionResponse");
    }
}
