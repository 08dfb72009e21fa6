package dev.plenum.runtime.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plenum.platform.http.CallFailed;
import dev.plenum.platform.http.Deadline;
import dev.plenum.prompt.ContextWindow;
import dev.plenum.prompt.Prompt;
import dev.plenum.prompt.PromptFile;
import dev.plenum.runtime.AgentRuntime;
import dev.plenum.runtime.Answer;
import dev.plenum.runtime.Call;
import dev.plenum.runtime.Costs;
import dev.plenum.runtime.CutReplies;
import dev.plenum.runtime.StopReasons;
import dev.plenum.runtime.files.FileRoom;
import dev.plenum.runtime.files.OpenedFiles;
import dev.plenum.team.Endpoint;
import dev.plenum.template.fields.Scene;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sends a turn to an agent's own endpoint, one item per message. */
public final class RemoteRuntime implements AgentRuntime {
    // Wider than String.isBlank: a node also trims no-break spaces.
    private static final Pattern BLANK = Pattern.compile("[\\p{IsWhite_Space}\\p{javaWhitespace}]*");
    private static final Pattern METADATA_NEEDS_STORE = Pattern.compile("metadata.{0,60}only allowed.{0,20}store");

    /** In tokens. Its context is unknown, so this only bounds the request. */
    public static final int ROOM_FOR_FILES = 100_000;

    private final Endpoints endpoints;
    private final OpenedFiles opened;

    public RemoteRuntime(Endpoints endpoints, OpenedFiles opened) {
        this.opened = opened;
        this.endpoints = endpoints;
    }

    @Override
    public Answer answer(Call call) {
        Deadline deadline = Deadline.after(call.timeout());
        try {
            return new FileRoom(call, opened, ROOM_FOR_FILES)
                    .send(call.prompt(), prompt -> ask(call, prompt, deadline));
        } catch (CallFailed e) {
            return new Answer.Failed(e.failure());
        }
    }

    private Answer ask(Call call, Prompt prompt, Deadline deadline) {
        if (!prompt.files().isEmpty() && call.context().path().isEmpty()) {
            call.journal()
                    .fitted(IntStream.range(0, prompt.messages().size())
                            .mapToObj(i ->
                                    new ContextWindow.Line("", prompt.messages().get(i), true, i, null))
                            .toList());
        }
        Endpoint endpoint = Objects.requireNonNull(call.agent().endpoint());
        Scene scene = call.scene();
        UUID session = Objects.requireNonNullElse(scene.memorySession(), scene.conversationId());

        List<Prompt.Entry> messages = new ArrayList<>(prompt.messages());
        messages.add(Prompt.Entry.user(prompt.turnPrompt()));
        // A 6022 node refuses a whole request for one blank item.
        messages.removeIf(message -> BLANK.matcher(message.text()).matches());

        ObjectNode body = Wire.request(endpoint.protocol(), call.prompt().system(), messages, session);
        body.putObject("metadata")
                .put("conversationId", scene.conversationId().toString())
                .put("memorySessionId", session.toString())
                .put("platform", call.platform().toString())
                .put("ensDomain", call.agent().name().value());
        if (endpoint.model() != null) {
            body.put("model", endpoint.model());
        }
        long images = messages.stream()
                .mapToLong(message -> message.pictures().size())
                .sum();
        // A request that goes without some of its images is another body, and needs another key.
        boolean reduced = prompt.files().stream()
                .anyMatch(file -> file.form() == PromptFile.Form.REFUSED || file.form() == PromptFile.Form.NO_ROOM);
        JsonNode reply =
                post(reduced ? derived(call.turnId() + "/" + images) : call.turnId(), endpoint, body, deadline);
        Answer.Usage usage = Costs.toldIn(reply);
        Supplier<Stream<String>> sent = () -> Stream.concat(
                Stream.of(call.prompt().system()), messages.stream().map(Prompt.Entry::text));
        String text;
        try {
            StopReasons.check(reply);
            text = Wire.text(endpoint.protocol(), reply);
        } catch (CallFailed e) {
            if (usage != null) {
                call.charge(Costs.of(null, usage));
            }
            throw e;
        }
        call.charge(Costs.of(null, usage, sent, images, () -> Stream.of(text)));
        return new Answer.Replied(StopReasons.isCut(reply) ? CutReplies.marked(text) : text, null, usage);
    }

    /** OpenAI takes metadata only for a request that it may keep, so an endpoint that forwards there goes without. */
    private JsonNode post(UUID key, Endpoint endpoint, ObjectNode body, Deadline deadline) {
        try {
            return endpoints.post(endpoint, key, body.toString(), deadline);
        } catch (CallFailed e) {
            if (!METADATA_NEEDS_STORE.matcher(e.failure().detail()).find()) {
                throw e;
            }
            body.remove("metadata");
            // Another body needs another key, or the refusal may be played back.
            return endpoints.post(endpoint, derived(key.toString()), body.toString(), deadline);
        }
    }

    private static UUID derived(String from) {
        return UUID.nameUUIDFromBytes(from.getBytes(UTF_8));
    }
}
