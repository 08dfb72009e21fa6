package dev.plenum.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plenum.cli.startup.Environment;
import dev.plenum.cli.startup.ServiceProcess;
import dev.plenum.core.ChannelId;
import dev.plenum.core.Mode;
import dev.plenum.core.Outcome;
import dev.plenum.core.Refusal;
import dev.plenum.core.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "ask",
        description = {
            "Run one conversation, and print each message as it comes. At a terminal, reads your reply when the team asks you something.",
            "Uses the running service, or starts one for the call. Exits with 0 if the conversation concluded."
        })
final class Ask implements Callable<Integer> {
    @Option(
            names = "--channel",
            paramLabel = "ID",
            description = "Where to ask. Default: the only channel, or the only one outside Slack.")
    private @Nullable String channel;

    @Option(names = "--deliberate", description = "Have a room deliberate on it. That takes about 15 model calls.")
    private boolean deliberate;

    @Option(
            names = "--file",
            paramLabel = "FILE",
            description = "An image or a document to show the team. Repeat it for more.")
    private List<Path> files = new ArrayList<>();

    @Parameters(arity = "1..*", paramLabel = "QUESTION", description = "What to ask the team.")
    private List<String> words;

    private final Environment environment;
    private final Terminal terminal;

    Ask(Environment environment, Terminal terminal) {
        this.environment = environment;
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws InterruptedException, IOException {
        String question = String.join(" ", words);
        if (question.isBlank()) {
            throw Refusal.invalid("The question is empty. Write it in quotes: plenum ask \"…\"");
        }
        for (Path file : files) {
            if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
                throw Refusal.invalid("Cannot read " + file + ". Check its path and its permissions.");
            }
        }
        ApiClient api = Services.findOrStart(environment, terminal);
        ServiceProcess.exampleChoice().ifPresent(terminal::remark);
        String where = channel == null || channel.isBlank()
                ? defaultAmong(channels(api)).value()
                : channel;
        List<String> uploads = new ArrayList<>();
        for (Path file : files) {
            uploads.add(api.upload(file).path("id").asText());
        }
        JsonNode conversation = api.post(
                "/channels/" + Texts.percentEncoded(where) + "/conversations",
                deliberate
                        ? Map.of("text", question, "files", uploads, "mode", Mode.DELIBERATION.toString())
                        : Map.of("text", question, "files", uploads));
        String path = "/conversations/" + conversation.path("id").asText();
        ThreadPrinter thread = new ThreadPrinter(api, terminal, path);
        JsonNode status = thread.untilAtRest();
        while (!status.hasNonNull("outcome")) {
            thread.reply(readReply(status.path("waiting"), thread.authorOf(1).orElse(""), path));
            status = thread.untilAtRest();
        }
        String outcome = status.path("outcome").asText();
        if (!outcome.equals(Outcome.CONCLUDED.toString())) {
            throw Refusal.invalid("The conversation closed without a conclusion: " + outcome + ".");
        }
        JsonNode answers = status.path("answers");
        Optional<String> answerer =
                thread.authorOf(answers.path(answers.size() - 1).asInt(-1));
        if (answerer.isPresent() && !answerer.get().equals(facilitator(api, where))) {
            terminal.print("The answer is the last reply of " + answerer.get() + ", above.");
        }
        if (status.path("conclusion").asText().equals("forced")) {
            terminal.remark("A timer, a limit or a budget forced this conclusion.");
        }
        return 0;
    }

    /** A wait can last a day, so the command ends unless the person at the terminal is the one who can answer. */
    private String readReply(JsonNode waiting, String asker, String page) throws IOException {
        boolean asksThem = waiting.valueStream()
                .filter(wait -> !wait.path("kind").asText().equals("approval"))
                .flatMap(wait -> wait.path("from").valueStream())
                .anyMatch(name -> name.asText().equals(asker));
        Optional<String> reply = asksThem ? terminal.readLine("Your reply: ") : Optional.empty();
        return reply.orElseThrow(() -> Refusal.invalid("The conversation is waiting for "
                + waiting.valueStream().map(wait -> wait.path("text").asText()).collect(Collectors.joining(" and "))
                + ", until "
                + Instant.parse(waiting.path(0).path("until").asText()).truncatedTo(ChronoUnit.SECONDS)
                + ". To go on, start ./plenum if it is not running, and open "
                + environment.address().url().resolve(page)));
    }

    private static String facilitator(ApiClient api, String channel) throws InterruptedException {
        return api.get("/channels/" + Texts.percentEncoded(channel))
                .path("facilitator")
                .asText();
    }

    /** @param inSlack for each channel, whether it is in Slack */
    static ChannelId defaultAmong(Map<ChannelId, Boolean> inSlack) {
        List<ChannelId> channels = List.copyOf(inSlack.keySet());
        if (channels.isEmpty()) {
            throw Refusal.invalid("The team has no channel. Add one to the team file that PLENUM_TEAM names.");
        }
        List<ChannelId> candidates = channels.size() == 1
                ? channels
                : channels.stream()
                        .filter(id -> !inSlack.getOrDefault(id, false))
                        .toList();
        if (candidates.size() != 1) {
            throw Refusal.invalid("Choose a channel with --channel: "
                    + channels.stream().map(ChannelId::value).collect(Collectors.joining(", ")) + ".");
        }
        return candidates.get(0);
    }

    private static Map<ChannelId, Boolean> channels(ApiClient api) throws InterruptedException {
        Map<ChannelId, Boolean> channels = new LinkedHashMap<>();
        for (JsonNode item : api.all("/channels")) {
            channels.put(
                    new ChannelId(item.path("id").asText()), item.path("slack").asBoolean());
        }
        return channels;
    }
}
