package dev.plenum.runtime.hosted;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.plenum.prompt.Prompt;
import dev.plenum.runtime.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The part of a prompt that goes to a model: the request, and the newest messages.
 *
 * @param request where the message that last opened the conversation is, among the prompt's messages
 * @param from where the newest messages start
 */
record History(Prompt prompt, int request, int from) {
    static History of(Call call) {
        int request = IntStream.range(0, call.seen().size())
                .filter(i -> call.seen().get(i).seq() == call.scene().openingSeq())
                .findFirst()
                .orElse(0);
        return new History(call.prompt(), request, 0);
    }

    List<Prompt.Entry> kept() {
        return IntStream.range(0, prompt.messages().size())
                .filter(i -> i == request || i >= from)
                .mapToObj(prompt.messages()::get)
                .toList();
    }

    /** Gives up the older half of what can go. Empty when only the request and the newest message are left. */
    Optional<History> shortened() {
        int newest = prompt.messages().size() - 1;
        long spare = IntStream.range(from, newest).mapToLong(this::spareLength).sum();
        if (spare == 0) {
            return Optional.empty();
        }
        int next = from;
        for (long dropped = 0; dropped * 2 < spare; next++) {
            dropped += spareLength(next);
        }
        return Optional.of(new History(prompt, request, next));
    }

    private long spareLength(int index) {
        return index == request ? 0 : prompt.messages().get(index).content().length();
    }

    /** Many models insist that roles alternate, so neighbours of one role become one. Each starts with its author. */
    List<ChatMessage> toChat() {
        List<Prompt.Entry> entries = new ArrayList<>(kept());
        entries.add(Prompt.Entry.user(prompt.turnPrompt()));
        entries.removeIf(entry -> entry.content().isBlank());

        List<ChatMessage> chat = new ArrayList<>(List.of(SystemMessage.from(prompt.system())));
        List<String> run = new ArrayList<>();
        for (int i = 0; i < entries.size(); i++) {
            Prompt.Speaker role = entries.get(i).role();
            run.add(entries.get(i).content());
            if (i + 1 == entries.size() || entries.get(i + 1).role() != role) {
                String text = String.join("\n\n", run);
                chat.add(role == Prompt.Speaker.USER ? UserMessage.from(text) : AiMessage.from(text));
                run.clear();
            }
        }
        return chat;
    }
}
