package dev.plenum.runtime.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.data.message.AiMessage;
import dev.plenum.core.Failure.Cause;
import dev.plenum.core.Json;
import dev.plenum.platform.http.CallFailed;
import dev.plenum.runtime.Answer;
import dev.plenum.runtime.Costs;
import dev.plenum.runtime.StopReasons;
import dev.plenum.runtime.telemetry.Spans;
import dev.plenum.runtime.tools.ToolCalls;
import dev.plenum.team.Model;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One request in one API's format, and what was read from its reply. */
final class ChatCall {
    private final Model model;
    private final WireFormat format;
    private final ModelRequest request;
    private final String source;
    private final List<ToolCalls.Request> calls = new ArrayList<>();
    private ModelResponse.@Nullable Original original;
    private Answer.@Nullable Usage usage;
    private boolean cut;

    ChatCall(Model model, WireFormat format, ModelRequest request) {
        this.model = model;
        this.format = format;
        this.request = request;
        this.source = format.name + " " + model.model();
    }

    /** @param post sends a body to a route */
    ModelResponse make(ChatModels clients, BiFunction<String, String, ObjectNode> post) {
        AiMessage reply = clients.chat(format, request.opening(), (route, opening) -> {
            ObjectNode body = Json.read(opening, ObjectNode.class);
            Set<String> takenIds = request.complete(body, format, source);
            format.finish(body, model);
            return read(post.apply(route, body.toString()), takenIds);
        });

        return new ModelResponse(StringUtils.defaultString(reply.text()), List.copyOf(calls), original, cut, usage);
    }

    /** What the provider counted, even if its reply could not be used. */
    Optional<Answer.Usage> usage() {
        return Optional.ofNullable(usage);
    }

    private ObjectNode read(ObjectNode reply, Set<String> takenIds) {
        usage = Costs.toldIn(reply);
        Spans.replied(model, reply, usage);
        JsonNode blocked = reply.at("/promptFeedback/blockReason");
        if (blocked.isTextual()) {
            throw new CallFailed(Cause.REFUSED, "The provider blocked the prompt: " + blocked.asText() + ".");
        }
        StopReasons.check(reply);
        if (!reply.has(format.replyField)) {
            throw new CallFailed(
                    Cause.BAD_REPLY,
                    "The reply has no \"" + format.replyField + "\". Does the server speak " + model.provider() + "?");
        }
        cut = StopReasons.isCut(reply);
        ArrayNode message = format.message(reply);
        for (WireCall call : format.calls(message)) {
            calls.add(call.read(WireCall.spareId(request.key(), calls.size()), takenIds));
        }
        original = calls.isEmpty() ? null : new ModelResponse.Original(source, request.prefix(), message);
        format.leaveText(reply);
        return reply;
    }
}
