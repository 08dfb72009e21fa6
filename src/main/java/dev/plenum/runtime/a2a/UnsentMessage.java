package dev.plenum.runtime.a2a;

import static java.util.Objects.requireNonNull;

import dev.plenum.core.Attachment;
import dev.plenum.prompt.Prompt;
import dev.plenum.prompt.PromptFile;
import dev.plenum.runtime.Call;
import dev.plenum.runtime.RemoteTask;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What of a turn's prompt its agent has not been sent, as one message. */
final class UnsentMessage {
    private static final long MOST_BYTES = 20 << 20;

    /** Digests of all that it holds. */
    final List<String> digests = new ArrayList<>();

    /** The files that go as they are. The others are still to be opened, in the prompt. */
    final List<A2aClient.File> originals = new ArrayList<>();

    final Prompt prompt;

    private final Call call;
    private final Set<String> known;
    private final Map<String, Attachment> attachments = new HashMap<>();
    private long room = MOST_BYTES;

    /**
     * @param known the digests of what its context holds
     * @param takesOriginal by media type
     */
    UnsentMessage(Call call, Set<String> known, Predicate<String> takesOriginal) {
        this.call = call;
        this.known = known;
        call.seen()
                .forEach(message -> message.attachments()
                        .forEach(file -> attachments.put(file.id().toString(), file)));
        Prompt whole = call.prompt();
        List<Prompt.Entry> entries = new ArrayList<>();
        for (int i = 0; i < whole.messages().size(); i++) {
            Prompt.Entry entry = whole.messages().get(i);
            int seq = i < call.seen().size() ? call.seen().get(i).seq() : 0;
            List<PromptFile> files = entry.files().stream()
                    .filter(file -> isNew(file.id() + attachmentOf(file).status()))
                    .toList();
            if (entry.role() == Prompt.Speaker.ASSISTANT) {
                if (known.isEmpty()) {
                    entries.add(Prompt.Entry.user(call.agent().name() + ": " + entry.content()));
                }
            } else if (isNew(seq + " " + entry.content()) || !files.isEmpty()) {
                entries.add(withoutOriginals(entry.with(files), takesOriginal));
            }
        }
        // A conclusion has this turn prompt among its messages.
        digests.add(RemoteTask.digest("0 " + whole.turnPrompt()));
        // Each part of a deliberation has its own instructions, and may return to earlier ones.
        boolean instructs = isNew(whole.system()) || call.key().isOfDeliberations();
        prompt = new Prompt(instructs ? whole.system() : "", entries, whole.turnPrompt());
    }

    /** A2A has no system prompt, and many agents read only a message's first text. */
    static String textOf(Prompt prompt) {
        return Stream.of(
                        Stream.of(prompt.system()),
                        prompt.messages().stream().map(Prompt.Entry::text),
                        Stream.of(prompt.turnPrompt()))
                .flatMap(Function.identity())
                .map(String::strip)
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining("\n\n"));
    }

    private boolean isNew(String content) {
        String digest = RemoteTask.digest(content);
        return !known.contains(digest) && digests.add(digest);
    }

    private Prompt.Entry withoutOriginals(Prompt.Entry entry, Predicate<String> takesOriginal) {
        List<PromptFile> sent = new ArrayList<>();
        List<PromptFile> rest = new ArrayList<>();
        for (PromptFile named : entry.files()) {
            Attachment file = attachmentOf(named);
            // Every card lists plain text, and means the message's own.
            boolean asItIs = file.kind() != Attachment.Kind.IMAGE
                    && !file.mediaType().equals("text/plain")
                    && file.size() <= room
                    && takesOriginal.test(file.mediaType());
            Optional<byte[]> bytes = asItIs ? call.context().files().bytes(file) : Optional.empty();
            bytes.ifPresent(content -> {
                room -= content.length;
                originals.add(new A2aClient.File(
                        file.name(), file.mediaType(), Base64.getEncoder().encodeToString(content)));
            });
            (bytes.isPresent() ? sent : rest).add(named);
        }
        return new Prompt.Entry(entry.role(), entry.with(sent).text(), rest);
    }

    private Attachment attachmentOf(PromptFile named) {
        return requireNonNull(attachments.get(named.id()));
    }
}
