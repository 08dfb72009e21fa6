package dev.plenum.app.conversations;

import dev.plenum.app.OwnAgents;
import dev.plenum.core.Author;
import dev.plenum.core.EnsName;
import dev.plenum.core.Message;
import dev.plenum.core.Mode;
import dev.plenum.core.Refusal;
import dev.plenum.core.Wording;
import dev.plenum.history.explain.Histories;
import dev.plenum.history.explain.History;
import dev.plenum.identity.AuditLog;
import dev.plenum.identity.Caller;
import dev.plenum.prompt.Assembler;
import dev.plenum.scenario.Rehearsal;
import dev.plenum.scenario.Rehearsals;
import dev.plenum.scenario.Rehearsed;
import dev.plenum.team.Channel;
import dev.plenum.team.TeamDirectory;
import dev.plenum.team.file.LoadedTeam;
import dev.plenum.team.settings.Limits;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Putting a past question to today's team. It spends the operator's keys, so it is for operators and agents' owners. */
@ApplicationScoped
@Transactional
public class AskAgainAccess {
    /** Of a longer thread, the first message and the latest ones. The team answers each, and that is paid for. */
    private static final int MOST_MESSAGES = 5;

    private final TranscriptAccess transcripts;
    private final Histories histories;
    private final Rehearsals rehearsals;
    private final TeamDirectory directory;
    private final Limits limits;
    private final Assembler assembler;
    private final AuditLog audit;

    AskAgainAccess(
            TranscriptAccess transcripts,
            Histories histories,
            Rehearsals rehearsals,
            TeamDirectory directory,
            Limits limits,
            Assembler assembler,
            AuditLog audit) {
        this.transcripts = transcripts;
        this.histories = histories;
        this.rehearsals = rehearsals;
        this.directory = directory;
        this.limits = limits;
        this.assembler = assembler;
        this.audit = audit;
    }

    /**
     * @param asked what people and apps wrote, up to the question
     * @param own the caller's agents
     */
    private record Past(
            Rehearsals.Key key,
            Transcript read,
            Mode mode,
            List<Message> asked,
            Set<String> own,
            Optional<Message> question,
            Optional<Message> answer) {}

    /** @param seq of the question, or of a reply to it */
    public AskedAgain start(Caller caller, UUID id, int seq) {
        Past past = past(caller, id, seq);
        LoadedTeam team = LoadedTeam.running(directory.snapshot().stored(), limits, assembler);
        Channel channel = team.team()
                .channel(past.read().summary().channel())
                .orElseThrow(() -> Refusal.conflict("Its channel was removed, so there is no team to ask."));
        List<Message> asked = past.asked();
        List<Message> played = IntStream.range(0, asked.size())
                .filter(place -> place == 0 || place > asked.size() - MOST_MESSAGES)
                .mapToObj(place -> onBehalfOf(caller, asked.get(place)))
                .toList();
        rehearsals.start(
                past.key(),
                new Rehearsal.Question(
                        id,
                        channel,
                        past.mode(),
                        played,
                        past.answer().map(Message::text).orElse("")),
                team);
        audit.add(
                caller,
                AuditLog.Action.CONVERSATION_ASKED_AGAIN,
                id.toString(),
                "message " + seq + " in " + channel.id());
        return view(caller, past);
    }

    public AskedAgain latest(Caller caller, UUID id, int seq) {
        return view(caller, past(caller, id, seq));
    }

    public String scenario(Caller caller, UUID id, int seq) {
        transcripts.readWhole(caller, id);
        Past past = past(caller, id, seq);
        Rehearsed result =
                rehearsals.latest(past.key()).map(Rehearsals.Run::result).orElse(null);
        if (result == null || result.scenario() == null) {
            throw Refusal.conflict("There is no new answer to keep. Ask again first.");
        }
        if (!mayKeep(caller, past, result)) {
            throw Refusal.forbidden("This test needs a copy of a verified answer of an agent that is not yours."
                    + " Ask its owner or an operator to keep it.");
        }
        return result.scenario();
    }

    /** A verified answer is for its agent's owner and operators to read, and a reply may have given only a part. */
    private static boolean mayKeep(Caller caller, Past past, Rehearsed result) {
        return caller.isOperator() || past.own().containsAll(result.carriesAnswersOf());
    }

    private Past past(Caller caller, UUID id, int seq) {
        Transcript read = transcripts.read(caller, id);
        if (read.summary().direct()) {
            throw Refusal.forbidden(Wording.of("direct.private"));
        }
        OwnAgents own = transcripts.ownAgents(caller, id);
        if (!caller.isOperator()
                && directory.current().presentOrRemoved(read.summary().channel()).agents().stream()
                        .noneMatch(caller::actsFor)) {
            throw Refusal.forbidden("Only operators and the owners of this channel's agents can ask again.");
        }
        History history = histories.of(id);
        Set<Integer> ownReplies = history.turns().stream()
                .filter(turn -> own.took(turn.trace()))
                .map(History.Taken::replySeq)
                .collect(Collectors.toSet());
        List<Message> thread = history.thread();
        List<Message> asked = thread.stream()
                .filter(message -> message.seq() <= seq && isRequest(message))
                .toList();
        if (asked.isEmpty() || thread.stream().noneMatch(message -> message.seq() == seq)) {
            throw Refusal.notFound(
                    "This conversation has no question at or before a message " + seq + ". It may have been deleted.");
        }
        Message question = asked.get(asked.size() - 1);
        List<Message> replies = thread.stream()
                .filter(message -> message.seq() > question.seq())
                .takeWhile(message -> !isRequest(message))
                .filter(message -> read.whole()
                        ? message.author().kind() == Author.Kind.AGENT
                        : ownReplies.contains(message.seq()))
                .toList();
        Optional<Message> answer = last(replies, message -> message.seq() == seq)
                .or(() -> last(replies, message -> read.answers().contains(message.seq())))
                .or(() -> last(replies, message -> true));
        if (!read.whole() && answer.isEmpty() && read.messages().stream().noneMatch(message -> message.seq() == seq)) {
            throw Refusal.forbidden("No agent of yours was asked this question. Ask an operator.");
        }
        int before = answer.map(Message::seq).orElse(seq + 1);
        return new Past(
                new Rehearsals.Key(id, seq, caller.id()),
                read,
                history.mode(),
                asked,
                own.names().stream().map(EnsName::value).collect(Collectors.toSet()),
                read.whole() ? Optional.of(question) : last(read.messages(), message -> message.seq() < before),
                answer);
    }

    private AskedAgain view(Caller caller, Past past) {
        Rehearsed.Said question = past.question().map(Rehearsed.Said::of).orElse(null);
        Rehearsed.Said before = past.answer().map(Rehearsed.Said::of).orElse(null);
        Optional<Rehearsals.Run> run = rehearsals.latest(past.key());
        Rehearsed result = run.map(Rehearsals.Run::result).orElse(null);
        if (result == null) {
            String status = run.isPresent() ? "running" : "not_asked";
            return new AskedAgain(status, question, before, null, null, null, List.of(), null, null, false);
        }
        boolean whole = past.read().whole();
        Rehearsed.Said after = whole
                ? result.answer()
                : last(result.replies(), said -> past.own().contains(said.author()))
                        .orElse(null);
        return new AskedAgain(
                result.problem() == null ? "done" : "failed",
                question,
                before,
                after,
                result.outcome(),
                result.problem(),
                whole ? result.toolsNotRun() : List.of(),
                whole ? result.calls() : null,
                whole ? result.cost() : null,
                whole && result.scenario() != null && mayKeep(caller, past, result));
    }

    /** A tool is told who asked, and must not take the call for that of the person who once did. */
    private static Message onBehalfOf(Caller caller, Message message) {
        Author author = message.author();
        return author.kind() != Author.Kind.PERSON
                ? message
                : new Message(
                        message.seq(),
                        new Author(author.kind(), caller.id(), author.name(), author.agent(), author.timeZone()),
                        message.text(),
                        message.createdAt(),
                        message.audience(),
                        message.attachments());
    }

    private static boolean isRequest(Message message) {
        return message.author().kind() == Author.Kind.PERSON || message.author().kind() == Author.Kind.APP;
    }

    private static <T> Optional<T> last(List<T> items, Predicate<T> wanted) {
        return items.stream().filter(wanted).reduce((earlier, later) -> later);
    }
}
