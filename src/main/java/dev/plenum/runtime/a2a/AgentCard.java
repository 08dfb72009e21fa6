package dev.plenum.runtime.a2a;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plenum.core.Failure.Cause;
import dev.plenum.core.Wording;
import dev.plenum.platform.http.CallFailed;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.apache.commons.lang3.StringUtils;

/**
 * What Plenum needs of an agent's card. All of it is the agent's own claim.
 *
 * @param url of the first interface that Plenum speaks
 * @param legacy whether that is version 0.3
 * @param keyHeader the header in which it wants a key; empty for a bearer token
 */
record AgentCard(
        String name,
        String expertise,
        URI url,
        boolean legacy,
        String tenant,
        String keyHeader,
        List<String> inputModes) {
    private static final int LONGEST_NAME = 100;
    private static final int LONGEST_EXPERTISE = 600;

    private record Interface(String url, boolean legacy, String tenant) {}

    static boolean isOne(JsonNode json) {
        return json.has("name") && (json.has("supportedInterfaces") || json.has("url"));
    }

    static AgentCard of(JsonNode card, URI foundAt) {
        Interface spoken = interfaces(card)
                .findFirst()
                .orElseThrow(() -> new CallFailed(
                        Cause.MISCONFIGURED, "Its card offers no JSON-RPC interface in A2A 1.0 or 0.3."));
        for (JsonNode extension : card.at("/capabilities/extensions")) {
            if (extension.path("required").asBoolean()) {
                throw new CallFailed(
                        Cause.MISCONFIGURED,
                        "Its card requires the extension "
                                + extension.path("uri").asText() + ", which Plenum does not have.");
            }
        }
        return new AgentCard(
                line(card.path("name").asText(), LONGEST_NAME),
                line(expertise(card), LONGEST_EXPERTISE),
                resolved(spoken.url(), foundAt),
                spoken.legacy(),
                spoken.tenant(),
                keyHeader(card),
                inputModes(card));
    }

    private static List<String> inputModes(JsonNode card) {
        Stream<JsonNode> ofSkills = card.path("skills")
                .valueStream()
                .flatMap(skill -> skill.path("inputModes").valueStream());
        return Stream.concat(card.path("defaultInputModes").valueStream(), ofSkills)
                .map(mode -> mode.asText().split(";", -1)[0].strip().toLowerCase(Locale.ROOT))
                .toList();
    }

    String version() {
        return legacy ? "0.3" : "1.0";
    }

    boolean accepts(String mediaType) {
        return inputModes.contains(mediaType)
                || inputModes.contains(mediaType.replaceFirst("/.*", "/*"))
                || inputModes.contains("*/*");
    }

    private static Stream<Interface> interfaces(JsonNode card) {
        Stream<Interface> current = card.path("supportedInterfaces")
                .valueStream()
                .filter(one -> isJsonRpc(one.path("protocolBinding").asText()))
                .filter(one -> one.path("protocolVersion").asText().matches("(1|0\\.3)(\\..*)?"))
                .map(one -> new Interface(
                        one.path("url").asText(""),
                        one.path("protocolVersion").asText().startsWith("0"),
                        one.path("tenant").asText("")));
        Stream<Interface> legacy = Stream.concat(
                        Stream.of(card)
                                .filter(top ->
                                        isJsonRpc(top.path("preferredTransport").asText("JSONRPC"))),
                        card.path("additionalInterfaces")
                                .valueStream()
                                .filter(one -> isJsonRpc(one.path("transport").asText())))
                .map(one -> new Interface(one.path("url").asText(""), true, ""));
        return Stream.concat(current, legacy).filter(one -> !one.url().isBlank());
    }

    private static boolean isJsonRpc(String binding) {
        return binding.equalsIgnoreCase("JSONRPC");
    }

    private static URI resolved(String url, URI foundAt) {
        HttpUrl resolved = HttpUrl.get(foundAt.toString()).resolve(url);
        if (resolved == null || resolved.uri().getHost() == null) {
            throw new CallFailed(Cause.MISCONFIGURED, "The interface in its card has no valid http or https URL.");
        }
        return resolved.uri();
    }

    private static String keyHeader(JsonNode card) {
        return card.path("securitySchemes")
                .valueStream()
                .map(scheme -> scheme.has("apiKeySecurityScheme") ? scheme.path("apiKeySecurityScheme") : scheme)
                .filter(scheme -> scheme.path(scheme.has("in") ? "in" : "location")
                        .asText()
                        .equals("header"))
                .map(scheme -> scheme.path("name").asText(""))
                .findFirst()
                .orElse("");
    }

    private static String expertise(JsonNode card) {
        String skills = card.path("skills")
                .valueStream()
                .map(skill -> skill.path("name").asText(""))
                .filter(name -> !name.isBlank())
                .collect(Collectors.joining(", "));
        return card.path("description").asText("") + (skills.isEmpty() ? "" : " " + Wording.of("a2a.skills", skills));
    }

    private static String line(String text, int longest) {
        return StringUtils.abbreviate(text.replaceAll("[\\p{Cc}\\p{Z}]+", " ").strip(), longest)
                .replaceAll("\\p{Cs}", "");
    }
}
