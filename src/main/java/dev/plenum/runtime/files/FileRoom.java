package dev.plenum.runtime.files;

import static java.util.Objects.requireNonNull;

import dev.plenum.core.Attachment;
import dev.plenum.core.EnsName;
import dev.plenum.core.Failure;
import dev.plenum.core.Message;
import dev.plenum.core.Refusal;
import dev.plenum.core.Wording;
import dev.plenum.platform.http.CallFailed;
import dev.plenum.prompt.Picture;
import dev.plenum.prompt.Prompt;
import dev.plenum.prompt.PromptFile;
import dev.plenum.runtime.Call;
import dev.plenum.runtime.Step;
import dev.plenum.runtime.tools.Tool;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The room that one agent's requests have for files. The newest get it first, and an agent is told of each that it does
 * not get. While there is room, a message reads the same on every turn.
 */
public final class FileRoom {
    /** As many as one Slack message holds. */
    private static final int MOST_IMAGES = 10;

    private static final int MOST_RETURNED = 3;
    private static final int PASSAGE_TOKENS = 300;
    private static final Pattern ABOUT_IMAGES = Pattern.compile("(?i)image|vision|multi-?modal|mmproj");
    private static final Pattern TOO_MANY =
            Pattern.compile("(?i)HTTP 413|too many|at most|up to \\d|more than|exceed|(single|one) image");

    private final Call call;
    private final OpenedFiles opened;
    private final Map<String, Attachment> files = new HashMap<>();
    /** Those of earlier rounds have had their notice. */
    private final Set<String> untold = new HashSet<>();

    private final Map<String, String> unreadable = new HashMap<>();
    private int tokens;
    private int images = MOST_IMAGES;

    public FileRoom(Call call, OpenedFiles opened, int tokens) {
        this.call = call;
        this.opened = opened;
        this.tokens = tokens;
        for (Message message : call.seen()) {
            for (Attachment file : message.attachments()) {
                files.put(file.id().toString(), file);
                if (message.seq() >= call.scene().openingSeq()) {
                    untold.add(file.id().toString());
                }
            }
        }
    }

    /** The prompt with its files opened, and with what a search of the long ones finds in front of the turn prompt. */
    public Prompt fill(Prompt prompt) {
        if (prompt.files().isEmpty()) {
            return prompt;
        }
        List<PromptFile> shown = shown(prompt);
        Iterator<PromptFile> next = shown.iterator();
        List<Prompt.Entry> entries = prompt.messages().stream()
                .map(entry -> entry.with(
                        entry.files().stream().map(file -> next.next()).toList()))
                .toList();
        return new Prompt(prompt.system(), entries, found(search(shown)) + prompt.turnPrompt());
    }

    /** None unless the prompt has a long document. */
    public List<Tool> tools(Prompt prompt) {
        return search(shown(prompt)).tools();
    }

    /** Keeps the latest of the images that a turn's tools returned. */
    public List<List<PromptFile>> latest(List<List<PromptFile>> byStep) {
        int surplus = byStep.stream().mapToInt(List::size).sum()
                - Math.min(Math.min(images, MOST_RETURNED), tokens / Picture.TOKENS);
        List<List<PromptFile>> kept = new ArrayList<>();
        for (List<PromptFile> step : byStep) {
            List<PromptFile> own = new ArrayList<>();
            for (PromptFile image : step) {
                own.add(surplus-- > 0 ? leftOut(image) : image);
            }
            kept.add(own);
        }
        return kept;
    }

    /** Makes one request, and again with fewer images if they are refused. */
    public <T> T send(Prompt prompt, Function<Prompt, T> request) {
        while (true) {
            Prompt filled = fill(prompt);
            try {
                T reply = request.apply(filled);
                report(filled);
                return reply;
            } catch (CallFailed e) {
                if (!dropsImages(e.failure(), filled.files())) {
                    throw e;
                }
            }
        }
    }

    /**
     * Whether to ask again with fewer images. Servers share no words for refusing them, so any refusal counts: one that
     * has another cause comes back without them. A remote agent that expects only strings may just break.
     */
    public boolean dropsImages(Failure failure, List<PromptFile> sent) {
        int count = (int) sent.stream().filter(file -> file.picture() != null).count();
        String said = failure.detail();
        boolean refused = switch (failure.cause()) {
            case REFUSED, UNKNOWN_MODEL, MISCONFIGURED -> true;
            case SERVER_ERROR ->
                ABOUT_IMAGES.matcher(said).find() || (call.agent().endpoint() != null && said.contains("HTTP 500"));
            case TOO_LONG -> said.contains("HTTP 413");
            default -> false;
        };
        if (!refused || count == 0) {
            return false;
        }
        images = TOO_MANY.matcher(said).find() ? Math.min(images, count) / 2 : 0;
        return true;
    }

    /** For a prompt that was refused as too long. False if its files have nothing left to give up. */
    public boolean halve(Prompt refused) {
        int used = refused.files().stream()
                .filter(PromptFile::hasContent)
                .mapToInt(PromptFile::tokens)
                .sum();
        tokens = (used > 0 ? Math.min(tokens, used) : tokens) / 2;
        return used > 0;
    }

    /** Tells the thread of the files that a request went without. What was wrong with one on arrival has been said. */
    public void report(Prompt answered) {
        Map<String, List<PromptFile>> byCause = answered.files().stream()
                .filter(file -> file.form() == PromptFile.Form.REFUSED
                        || file.form() == PromptFile.Form.NO_ROOM
                        || unreadable.containsKey(file.id()))
                .filter(file -> untold.contains(file.id()))
                .collect(Collectors.groupingBy(
                        file -> file.form() + unreadable.getOrDefault(file.id(), ""),
                        LinkedHashMap::new,
                        Collectors.toList()));
        for (List<PromptFile> alike : byCause.values()) {
            alike.forEach(file -> untold.remove(file.id()));
            PromptFile last = alike.get(alike.size() - 1);
            tell(call, "notice.unseen." + last.form().name(), alike, unreadable.getOrDefault(last.id(), ""));
        }
    }

    /** An agent without a model can use none. */
    public static void reportOffline(Call call) {
        List<PromptFile> all = call.seen().stream()
                .filter(message -> message.seq() >= call.scene().openingSeq())
                .flatMap(message -> message.attachments().stream())
                .filter(file -> file.status() == Attachment.Status.USABLE)
                .map(PromptFile::named)
                .toList();
        if (!all.isEmpty()) {
            tell(call, "notice.unseen.offline", all, "");
        }
    }

    private static void tell(Call call, String wording, List<PromptFile> about, String cause) {
        EnsName agent = call.agent().name();
        String names = about.stream()
                .map(file -> "`" + file.name().replace('`', '\'') + "`")
                .collect(Collectors.joining(", "));
        String subject =
                wording + " " + agent + " " + about.get(about.size() - 1).id();
        call.journal().tell(subject, Wording.of(wording, agent.shortName(), names, cause));
    }

    private List<PromptFile> shown(Prompt prompt) {
        List<PromptFile> shown = new ArrayList<>(prompt.files());
        int left = tokens;
        int imagesLeft = images;
        for (int i = shown.size() - 1; i >= 0; i--) {
            PromptFile file = open(shown.get(i), left, imagesLeft);
            left -= file.tokens();
            imagesLeft -= file.picture() == null ? 0 : 1;
            shown.set(i, file);
        }
        return shown;
    }

    private PromptFile open(PromptFile named, int left, int imagesLeft) {
        Attachment file = requireNonNull(files.get(named.id()));
        if (file.status() == Attachment.Status.AWAITED) {
            return named.as(PromptFile.Form.AWAITED, "");
        }
        String cause = file.status() == Attachment.Status.UNUSABLE ? file.cause() : unreadable.get(named.id());
        if (cause != null) {
            return named.as(PromptFile.Form.UNUSABLE, cause);
        }
        try {
            return switch (file.kind()) {
                case IMAGE ->
                    imagesLeft > 0 && left >= Picture.TOKENS
                            ? named.showing(opened.picture(file, call))
                            : leftOut(named);
                case DOCUMENT ->
                    left > 0
                            ? document(named, opened.text(file, call), file.cause(), left)
                            : named.as(PromptFile.Form.NO_ROOM, "");
                case OTHER -> named;
            };
        } catch (Refusal e) {
            unreadable.put(named.id(), e.getMessage());
            return named.as(PromptFile.Form.UNUSABLE, e.getMessage());
        }
    }

    private PromptFile leftOut(PromptFile image) {
        return image.as(images == 0 ? PromptFile.Form.REFUSED : PromptFile.Form.NO_ROOM, "");
    }

    /** @param gap what of it could not be read, if anything */
    private static PromptFile document(PromptFile named, OpenedFiles.Text text, String gap, int left) {
        String note = gap.isEmpty() ? "" : "\n[" + gap + "]";
        if (text.whole() != null && text.tokens() <= left) {
            return named.as(PromptFile.Form.WHOLE, text.whole() + note);
        }
        PromptFile start = named.as(PromptFile.Form.SEARCHED, text.start() + note);
        return start.tokens() <= left ? start : named.as(PromptFile.Form.NO_ROOM, "");
    }

    /** Newest first. */
    private FileSearch search(List<PromptFile> shown) {
        List<OpenedFiles.Text> documents = new ArrayList<>();
        shown.stream()
                .filter(file -> file.form() == PromptFile.Form.SEARCHED)
                .forEach(file -> documents.add(0, opened.text(requireNonNull(files.get(file.id())), call)));
        return new FileSearch(documents);
    }

    private String found(FileSearch search) {
        if (search.documents().isEmpty()) {
            return "";
        }
        // A facilitator's latest message is often a teammate's, and the request still counts.
        String query = Stream.concat(
                        call.answering().stream(),
                        call.seen().stream()
                                .filter(message -> message.seq() == call.scene().openingSeq()))
                .distinct()
                .map(message -> call.agent().name().removedFrom(message.text()))
                .collect(Collectors.joining("\n"));
        String passages = search.find(query, tokens / 4 / PASSAGE_TOKENS);
        Step step = call.newStep(call.context().path() + "files", Step.Kind.STAGE, "search of files", query);
        call.journal().note(step.done(passages));
        return passages.isEmpty() ? "" : Wording.of("file.found", passages) + "\n\n";
    }
}
