package dev.plenum.slack.commands;

import com.slack.api.app_backend.slash_commands.payload.SlashCommandPayload;
import com.slack.api.bolt.App;
import com.slack.api.bolt.response.Response;
import dev.plenum.core.Nearest;
import dev.plenum.identity.Caller;
import dev.plenum.platform.http.Deadline;
import dev.plenum.slack.Listener;
import dev.plenum.slack.Lookups;
import dev.plenum.slack.Markup;
import dev.plenum.slack.Sentences;
import dev.plenum.slack.SlackContext;
import dev.plenum.slack.WebApiException;
import io.quarkus.arc.All;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** {@code /plenum}. The answer goes with the acknowledgement if it is ready in time, and otherwise follows it. */
@Singleton
public class SlashCommand implements Listener {
    public static final String NAME = "/plenum";

    private static final long PATIENCE_MILLIS = 1500;
    // A token's label may hold spaces.
    static final Pattern WORD = Pattern.compile("(?:<[^<>]*+>|[^\\s\\p{Z},])++");

    private final Map<String, Subcommand.Handler> handlers = new LinkedHashMap<>();
    private final PrivateReplies replies;

    SlashCommand(@All List<Subcommand.Source> sources, PrivateReplies replies) {
        this.replies = replies;
        sources.forEach(source -> source.subcommands().forEach(each -> handlers.put(each.name(), each.handler())));
        handlers.put("help", invocation -> help());
    }

    @Override
    public void mount(App app, SlackContext link) {
        // Any name: a workspace with two installations has to rename one's command.
        app.command(Pattern.compile("/.+"), (request, context) -> acknowledge(request.getPayload(), link));
    }

    private Response acknowledge(SlashCommandPayload payload, SlackContext link) {
        Deadline deadline = Deadline.after(Duration.ofMillis(PATIENCE_MILLIS));
        CompletableFuture<String> answer = replies.start(
                payload.getUserId(), link, (commandUser, caller) -> run(commandUser, caller, payload, link));
        Optional<String> ready = deadline.await(answer);
        if (ready.isEmpty()) {
            PrivateReplies.sendLater(answer, payload.getResponseUrl(), link);
            return Response.ok();
        }
        return Response.builder()
                .statusCode(200)
                .contentType("application/json; charset=utf-8")
                .body(PrivateReplies.json(ready.get()))
                .build();
    }

    private String run(CommandUser commandUser, Caller caller, SlashCommandPayload payload, SlackContext link)
            throws WebApiException {
        List<String> words = WORD.matcher(Alias.expand(payload.getCommand(), Lookups.firstOf(payload.getText())))
                .results()
                .map(MatchResult::group)
                .toList();
        if (words.isEmpty()) {
            return help();
        }
        String name = StringUtils.left(Markup.toPlain(words.get(0), Markup.LABELS), 40)
                .toLowerCase(Locale.ROOT);
        Subcommand.Handler handler = handlers.get(name);
        if (handler == null) {
            return Sentences.of(
                    "unknown", name, Nearest.to(name, handlers.keySet()).orElseThrow());
        }
        return handler.run(new Invocation(name, words.subList(1, words.size()), commandUser, caller, payload, link));
    }

    private String help() {
        return Stream.concat(handlers.keySet().stream().map(name -> "help." + name), Stream.of("help-footer"))
                .map(Sentences::of)
                .collect(Collectors.joining("\n"));
    }
}
