package dev.plenum.runtime.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plenum.core.Attachment;
import dev.plenum.core.Author;
import dev.plenum.core.EnsName;
import dev.plenum.core.Failure;
import dev.plenum.core.Json;
import dev.plenum.core.Message;
import dev.plenum.core.Reply;
import dev.plenum.core.Role;
import dev.plenum.core.Wording;
import dev.plenum.platform.http.Deadline;
import dev.plenum.prompt.Handover;
import dev.plenum.prompt.Prompt;
import dev.plenum.prompt.PromptFile;
import dev.plenum.runtime.AgentRuntime;
import dev.plenum.runtime.Answer;
import dev.plenum.runtime.Call;
import dev.plenum.runtime.Delegation;
import dev.plenum.runtime.Journal;
import dev.plenum.runtime.Prompts;
import dev.plenum.runtime.Step;
import dev.plenum.runtime.TurnContext;
import dev.plenum.team.Abilities;
import dev.plenum.team.Agent;
import dev.plenum.team.Team;
import dev.plenum.template.TemplateKey;
import dev.plenum.template.fields.Profile;
import dev.plenum.template.fields.Scene;
import dev.plenum.template.fields.Situation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** Offers other agents as tools, for one attempt at a turn. */
public final class SubAgents {
    private static final Logger LOG = Logger.getLogger(SubAgents.class);
    private static final int DEEPEST = 3;
    private static final int LONG_OUTPUT = 10_000;

    private final Call call;
    private final AgentRuntime runtimes;
    private final Prompts prompts;
    private final Map<String, Agent> offered = new LinkedHashMap<>();
    private final List<Map<String, String>> finished = new CopyOnWriteArrayList<>();

    public SubAgents(Call call, AgentRuntime runtimes, Prompts prompts) {
        this.call = call;
        this.runtimes = runtimes;
        this.prompts = prompts;
        for (Agent agent : candidates()) {
            String name = Tool.usable("subagent--" + agent.name().shortName());
            offered.put(offered.containsKey(name) ? Tool.usable("subagent--" + agent.name()) : name, agent);
        }
    }

    public List<Tool> tools() {
        return offered.entrySet().stream()
                .map(entry -> tool(entry.getKey(), entry.getValue()))
                .toList();
    }

    /** Is told of every call's result in order, so that later tasks get those of earlier ones. */
    public void heard(Step step) {
        Agent agent = offered.get(step.name());
        if (agent != null && step.status() == Step.Status.DONE) {
            String role = agent.persona() == null ? "" : agent.persona().role().strip();
            String who = role.isEmpty() ? agent.name().shortName() : role;
            String task = Tool.text(Json.object(step.input()).orElse(Map.of()), "task");
            finished.add(Map.of("Agent", who, "Task", task, "Output", step.output()));
        }
    }

    private List<Agent> candidates() {
        Team team = call.team();
        Abilities abilities = call.agent().abilities();
        String message = call.answering().map(Message::text).orElse("");
        Stream<EnsName> names = abilities.delegatesToMentioned()
                ? call.scene().agents().stream().map(Profile::name).filter(name -> name.isIn(message))
                : abilities.delegates().stream();
        return names.filter(name -> !name.equals(call.agent().name()))
                .flatMap(name -> team.agent(name).stream())
                .filter(agent -> agent.role() != Role.HUMAN)
                .toList();
    }

    private Tool tool(String name, Agent agent) {
        String role = agent.persona() == null ? "" : agent.persona().role();
        String about = agent.attributes().getOrDefault("expertise", role);
        return new Tool(
                name,
                Wording.of("subagent", agent.name().shortName(), about).strip(),
                Tool.schema("subagent", "task", "expected_output"),
                Tool.Care.DELEGATED,
                (invocation, arguments, deadline) -> delegate(agent, invocation.key(), arguments, deadline));
    }

    private Tool.Result delegate(Agent agent, String key, Map<String, Object> arguments, Deadline deadline) {
        TurnContext context = call.context();
        String name = agent.name().shortName();
        if (context.callers().contains(agent.name())) {
            return Tool.Result.failure(Wording.of("delegation.cycle", name));
        }
        if (context.callers().size() >= DEEPEST) {
            return Tool.Result.failure(Wording.of("delegation.too-deep", DEEPEST));
        }
        String taskKey = key + "/task";
        Step task = call.journal()
                .step(taskKey)
                .orElseGet(() ->
                        call.newStep(taskKey, Step.Kind.SUB_AGENT, agent.name().value(), brief(arguments)));
        boolean mayBeAwake = call.agent().abilities().delegatesToMentioned()
                && context.callers().isEmpty();
        int sameMessage = mayBeAwake ? call.answering().map(Message::seq).orElse(0) : 0;
        Delegation.Verdict verdict = context.delegation().delegate(task, agent.name(), sameMessage);
        if (verdict instanceof Delegation.Busy busy) {
            return Tool.Result.waitingFor(new Answer.Waiting(busy.turn()));
        } else if (verdict instanceof Delegation.Answered answered) {
            return answered.reply() == null
                    ? Tool.Result.failure(Wording.of("delegation.no-reply", name))
                    : Tool.Result.of(answered.reply());
        } else if (verdict instanceof Delegation.Go) {
            return run(agent, key, task, arguments, deadline);
        } else if (verdict instanceof Delegation.NoBudgetLeft) {
            return Tool.Result.failure(Wording.of("delegation.no-budget"));
        }
        return Tool.Result.failure(
                Wording.of(verdict instanceof Delegation.Cycle ? "delegation.cycle" : "delegation.no-turns", name));
    }

    private String brief(Map<String, Object> arguments) {
        Map<String, Object> task = Map.of(
                "Description", Tool.text(arguments, "task"),
                "ExpectedOutput", Tool.text(arguments, "expected_output"),
                "Previous", List.copyOf(finished));
        return prompts.render(call, TemplateKey.TASK, Map.of("Task", task));
    }

    private Tool.Result run(Agent agent, String key, Step task, Map<String, Object> arguments, Deadline deadline) {
        Answer answer = runtimes.answer(callTo(agent, key, task.input(), Tool.text(arguments, "task"), deadline));
        if (answer instanceof Answer.Waiting waiting) {
            return Tool.Result.waitingFor(waiting);
        }
        if (answer instanceof Answer.Failed failed) {
            Failure failure = failed.failure();
            // The server's own words may quote the sub-agent's prompt, which is not for this turn's trace.
            Failure named = new Failure(
                    failure.cause(), "The sub-agent " + agent.name() + " gave no answer.", failure.retryAfter());
            if (call.journal().postpone(named)) {
                // Waiting lets the other calls of the step run to their end.
                return Tool.Result.waitingFor(Journal.NEXT_ATTEMPT);
            }
            String cause = Wording.of("cause." + failure.cause());
            call.journal().note(task.with(Step.Status.FAILED, cause));
            return Tool.Result.failure(
                    Wording.of("delegation.no-answer", agent.name().shortName(), cause));
        }
        Answer.Replied reply = (Answer.Replied) answer;
        String text = Reply.of(reply.text()).text();
        if (text.length() > LONG_OUTPUT) {
            LOG.warnf(
                    "The output of a task of %s has %d characters. It is passed on whole.",
                    agent.name(), text.length());
        }
        call.journal().note(task.done("", reply.usage()));
        return Tool.Result.of(text);
    }

    private Call callTo(Agent agent, String key, String brief, String task, Deadline deadline) {
        Scene outer = call.scene();
        List<Profile> agents = Stream.concat(
                        outer.agents().stream().filter(other -> !other.name().equals(agent.name())),
                        Stream.of(agent.profile()))
                .toList();
        Scene scene = new Scene(
                outer.conversationId(),
                outer.channelDescription(),
                agents,
                agent.name(),
                null,
                1,
                List.of(),
                outer.now(),
                Situation.ordinary(outer.situation().channelName(), agent.model() != null),
                outer.requester());
        List<Attachment> handed = Handover.namedIn(
                task,
                call.seen().stream()
                        .flatMap(message -> message.attachments().stream())
                        .toList());
        List<Message> seen = List.of(
                new Message(1, Author.agent(call.agent().name()), task, outer.now(), Message.Audience.THREAD, handed));
        List<Prompt.Entry> files = handed.isEmpty()
                ? List.of()
                : List.of(Prompt.Entry.user(Wording.of("file.handed"))
                        .with(handed.stream().map(PromptFile::named).toList()));
        Call bare = new Call(
                UUID.nameUUIDFromBytes((call.turnId() + key).getBytes(UTF_8)),
                agent,
                call.channel(),
                call.platform(),
                scene,
                TemplateKey.TASK,
                new Prompt("", List.of(), brief),
                seen,
                deadline.remaining(),
                call.context().within(key, call.agent().name()));
        return bare.with(new Prompt(prompts.system(bare) + requesterLine(), files, brief));
    }

    /** A sub-agent gets no environment, which tells other agents this. */
    private String requesterLine() {
        return call.requester()
                .map(person -> "\n\n"
                        + (person.timeZone() == null
                                ? Wording.of("subagent.requester", person.name())
                                : Wording.of("subagent.requester-in-zone", person.name(), person.timeZone())))
                .orElse("");
    }
}
