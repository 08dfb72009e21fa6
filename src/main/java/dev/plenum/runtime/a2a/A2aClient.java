package dev.plenum.runtime.a2a;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plenum.core.Failure.Cause;
import dev.plenum.core.Json;
import dev.plenum.core.Wording;
import dev.plenum.platform.http.CallFailed;
import dev.plenum.platform.http.Deadline;
import dev.plenum.platform.http.HttpReply;
import dev.plenum.platform.http.JsonPoster;
import dev.plenum.platform.http.SsrfGuardedClient;
import dev.plenum.platform.http.TraceParent;
import dev.plenum.team.Endpoint;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** A2A's JSON-RPC binding, in the version that an agent's card names. Every failure is a {@link CallFailed}. */
public final class A2aClient {
    private static final Map<Integer, String> ERRORS = Map.of(
            -32001, "It does not know the task.",
            -32002, "The task cannot be cancelled.",
            -32004, "It does not support the request.",
            -32005, "It does not take that kind of content.",
            -32006, "Its agent gave an invalid response.",
            -32008, "It requires an extension that Plenum does not have.",
            -32009, "It does not speak the version that its card names.",
            -32601, "It does not have the method.",
            -32603, "It had an internal error.");

    final CardDiscovery cards;
    private final JsonPoster poster;
    private final SsrfGuardedClient guardedClient;

    public A2aClient(JsonPoster poster, SsrfGuardedClient guardedClient) {
        this.cards = new CardDiscovery(poster);
        this.poster = poster;
        this.guardedClient = guardedClient;
    }

    record File(String name, String mediaType, String base64) {}

    record Outgoing(
            UUID id, @Nullable String contextId, @Nullable String taskId, String text, List<File> files) {}

    /** Tries the card, the interface and the key by asking for a task that is not there, which starts no work. */
    public String check(Endpoint endpoint, Deadline deadline) {
        AgentCard card = cards.fresh(endpoint, deadline);
        HttpReply reply = getTask(endpoint, card, idOf(UUID.randomUUID().toString()), deadline);
        JsonNode code = jsonOf(reply).at("/error/code");
        // An agent that only answers with messages need not have tasks.
        if (!Set.of(-32001, -32004, -32601, -32602).contains(code.asInt()) || isAboutAccess(reply)) {
            resultOf(reply);
        }
        return Wording.of("a2a.checked", card.name(), card.version());
    }

    public void cancel(Endpoint endpoint, String taskId, Deadline deadline) {
        AgentCard card = cards.recent(endpoint, deadline);
        resultOf(exchange(endpoint, card, card.legacy() ? "tasks/cancel" : "CancelTask", idOf(taskId), deadline));
    }

    TaskReport get(Endpoint endpoint, String taskId, Deadline deadline) {
        AgentCard card = cards.recent(endpoint, deadline);
        return TaskReport.of(resultOf(getTask(endpoint, card, idOf(taskId).put("historyLength", 0), deadline)));
    }

    private HttpReply getTask(Endpoint endpoint, AgentCard card, ObjectNode params, Deadline deadline) {
        return exchange(endpoint, card, card.legacy() ? "tasks/get" : "GetTask", params, deadline);
    }

    TaskReport send(Endpoint endpoint, AgentCard card, Outgoing outgoing, Deadline deadline) {
        boolean legacy = card.legacy();
        ObjectNode params = Json.MAPPER.createObjectNode();
        params.putObject("configuration")
                .put(legacy ? "blocking" : "returnImmediately", !legacy)
                .put("historyLength", 0)
                .putArray("acceptedOutputModes")
                .add("text/plain")
                .add("text/markdown")
                .add("application/json");
        ObjectNode message = params.putObject("message")
                .put("messageId", outgoing.id().toString())
                .put("role", legacy ? "user" : "ROLE_USER");
        if (outgoing.contextId() != null) {
            message.put("contextId", outgoing.contextId());
        }
        if (outgoing.taskId() != null) {
            message.put("taskId", outgoing.taskId());
        }
        ArrayNode parts = message.putArray("parts");
        ObjectNode text = parts.addObject().put("text", outgoing.text());
        if (legacy) {
            message.put("kind", "message");
            text.put("kind", "text");
        }
        for (File file : outgoing.files()) {
            if (legacy) {
                parts.addObject()
                        .put("kind", "file")
                        .putObject("file")
                        .put("name", file.name())
                        .put("mimeType", file.mediaType())
                        .put("bytes", file.base64());
            } else {
                parts.addObject()
                        .put("filename", file.name())
                        .put("mediaType", file.mediaType())
                        .put("raw", file.base64());
            }
        }
        return TaskReport.of(
                resultOf(exchange(endpoint, card, legacy ? "message/send" : "SendMessage", params, deadline)));
    }

    private static ObjectNode idOf(String task) {
        return Json.MAPPER.createObjectNode().put("id", task);
    }

    private HttpReply exchange(Endpoint endpoint, AgentCard card, String method, ObjectNode params, Deadline deadline) {
        if (!card.tenant().isEmpty()) {
            params.put("tenant", card.tenant());
        }
        String body = Json.MAPPER
                .createObjectNode()
                .put("jsonrpc", "2.0")
                .put("id", 1)
                .put("method", method)
                .set("params", params)
                .toString();
        Map<String, String> headers = TraceParent.with(Map.of("A2A-Version", card.version()));
        if (!originOf(card.url()).equals(originOf(endpoint.url()))) {
            return elsewhere(endpoint, card.url(), headers, body, deadline);
        }
        if (endpoint.apiKey() != null) {
            String key = endpoint.apiKey().reveal();
            boolean bearer = card.keyHeader().isEmpty() || card.keyHeader().equalsIgnoreCase("Authorization");
            headers.put(bearer ? "Authorization" : card.keyHeader(), bearer ? "Bearer " + key : key);
        }
        return poster.exchange(card.url(), headers, body, deadline);
    }

    /** No operator chose this address, so it gets no key, and must be public. */
    private HttpReply elsewhere(
            Endpoint endpoint, URI url, Map<String, String> headers, String body, Deadline deadline) {
        String why = "Its card sends calls to " + originOf(url) + ", which is not the address that was given";
        if (originOf(endpoint.url()).startsWith("https") && !originOf(url).startsWith("https")) {
            throw new CallFailed(Cause.MISCONFIGURED, why + ", and is not encrypted.");
        }
        HttpReply reply;
        try {
            reply = poster.exchange(guardedClient, url, headers, body, deadline);
        } catch (CallFailed e) {
            throw e.failure().cause() == Cause.MISCONFIGURED
                    ? new CallFailed(
                            Cause.MISCONFIGURED, why + ". " + e.failure().detail())
                    : e;
        }
        if (reply.statusCode() == HttpURLConnection.HTTP_UNAUTHORIZED
                || reply.statusCode() == HttpURLConnection.HTTP_FORBIDDEN) {
            throw new CallFailed(
                    Cause.MISCONFIGURED, why + ", so it gets no key. It answered HTTP " + reply.statusCode() + ".");
        }
        return reply;
    }

    private static String originOf(URI url) {
        HttpUrl parsed = HttpUrl.get(url.toString());
        return parsed.scheme() + "://" + parsed.host() + ":" + parsed.port();
    }

    /** Servers send a JSON-RPC error with 200, 400 or 500, as they please. */
    private JsonNode resultOf(HttpReply reply) {
        if (reply.statusCode() == HttpURLConnection.HTTP_PAYMENT_REQUIRED) {
            throw new CallFailed(Cause.PAYMENT_REQUIRED, poster.failureOf(reply).detail());
        }
        JsonNode error = jsonOf(reply).path("error");
        int code = error.path("code").asInt();
        if (code >= 0 || isAboutAccess(reply)) {
            return poster.read(reply).path("result");
        }
        Cause cause = switch (code) {
            case -32001 -> Cause.TASK_LOST;
            case -32006 -> Cause.BAD_REPLY;
            case -32008, -32009, -32601 -> Cause.MISCONFIGURED;
            case -32603 -> Cause.SERVER_ERROR;
            default -> Cause.REFUSED;
        };
        throw new CallFailed(
                cause,
                ERRORS.getOrDefault(code, "It refused the request.") + " Error " + code + ": "
                        + error.path("message").asText());
    }

    private static boolean isAboutAccess(HttpReply reply) {
        return Set.of(401, 403, 413, 429, 503).contains(reply.statusCode());
    }

    private static JsonNode jsonOf(HttpReply reply) {
        return Json.orMissing(Json.MAPPER.reader(), reply.body());
    }
}
