package dev.plenum.runtime.model;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.plenum.prompt.Prompt;
import dev.plenum.prompt.PromptFile;
import dev.plenum.runtime.tools.Tool;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * One request to a model. The prompt and the tools are its prefix, which stays the same from step to step.
 *
 * @param closing a last word that asks for the answer; empty while the model may call tools
 * @param key the step's, from which a call gets an id if it has none
 */
public record ModelRequest(Prompt prompt, List<Tool> tools, List<Exchange> exchanges, String closing, String key) {
    public static ModelRequest of(Prompt prompt) {
        return new ModelRequest(prompt, List.of(), List.of(), "", "");
    }

    /** All that a provider would count. */
    Stream<String> texts() {
        return Stream.of(prefixTexts(), exchanges.stream().flatMap(Exchange::texts), Stream.of(closing))
                .flatMap(Function.identity());
    }

    String prefix() {
        // An image that gives way to a newer one changes what the steps after it answered.
        Stream<String> leftOut =
                returned().filter(file -> file.picture() == null).map(PromptFile::id);
        return DigestUtils.sha256Hex(Stream.concat(prefixTexts(), leftOut).collect(Collectors.joining("\0")));
    }

    private Stream<String> prefixTexts() {
        return Stream.concat(prompt.texts(), tools.stream().map(Tool::text));
    }

    List<ChatMessage> opening() {
        List<ChatMessage> chat = new ArrayList<>(List.of(SystemMessage.from(prompt.system())));
        for (List<Prompt.Entry> run : runs()) {
            String text = run.stream().map(Prompt.Entry::text).collect(Collectors.joining("\n\n"));
            chat.add(run.get(0).role() == Prompt.Speaker.USER ? UserMessage.from(text) : AiMessage.from(text));
        }
        return chat;
    }

    /** Many models insist that roles alternate, so neighbours of one role become one. Each starts with its author. */
    private List<List<Prompt.Entry>> runs() {
        List<Prompt.Entry> entries = new ArrayList<>(prompt.messages());
        entries.add(Prompt.Entry.user(prompt.turnPrompt()));
        entries.add(Prompt.Entry.user(exchanges.isEmpty() ? closing : ""));
        entries.removeIf(entry -> entry.text().isBlank());
        List<List<Prompt.Entry>> runs = new ArrayList<>();
        for (int i = 0; i < entries.size(); i++) {
            if (i == 0 || entries.get(i - 1).role() != entries.get(i).role()) {
                runs.add(new ArrayList<>());
            }
            runs.get(runs.size() - 1).add(entries.get(i));
        }
        return runs;
    }

    long pictures() {
        return Stream.concat(prompt.files().stream(), returned())
                .filter(file -> file.picture() != null)
                .count();
    }

    private Stream<PromptFile> returned() {
        return exchanges.stream().flatMap(exchange -> exchange.images().stream());
    }

    /**
     * Adds the tools and the steps so far to the opening that LangChain4j wrote.
     *
     * @return the ids that calls have had
     */
    Set<String> complete(ObjectNode body, WireFormat format, String source) {
        if (!tools.isEmpty()) {
            format.offer(body, tools, closing.isEmpty());
        }
        ArrayNode history = format.history(body);
        List<List<Prompt.Entry>> runs = runs();
        for (int i = 0; i < runs.size(); i++) {
            format.images.addTo((ObjectNode) history.get(history.size() - runs.size() + i), runs.get(i));
        }
        Set<String> ids = new HashSet<>();
        String prefix = exchanges.isEmpty() ? "" : prefix();
        for (int i = 0; i < exchanges.size(); i++) {
            Exchange exchange = exchanges.get(i);
            ModelResponse.Original original = exchange.response().original();
            String last = i + 1 == exchanges.size() ? closing : "";
            // The calls were written in the text, or made by a model that has been replaced since.
            if (original == null || !original.source().equals(source)) {
                format.say(history, Prompt.Entry.assistant(CallMarkup.write(exchange.response())));
                format.show(
                        history,
                        Prompt.Entry.user((exchange.observation() + "\n\n" + last).strip())
                                .with(exchange.images()));
                continue;
            }
            ArrayNode message = original.message().deepCopy();
            if (!original.prefix().equals(prefix)) {
                format.unbind(message);
            }
            List<WireCall> calls = format.calls(message);
            calls.forEach(call -> ids.add(call.id()));
            format.answer(history.addAll(message), calls, exchange.results());
            exchange.gallery().ifPresent(gallery -> format.show(history, gallery));
            if (!last.isEmpty()) {
                format.say(history, Prompt.Entry.user(last));
            }
        }
        return ids;
    }
}
