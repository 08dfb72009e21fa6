package dev.plenum.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plenum.cli.startup.Environment;
import dev.plenum.core.Refusal;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "login", description = "Print a new link that signs in to the running service's dashboard, once.")
final class Login implements Callable<Integer> {
    @Option(
            names = "--slack",
            description = "Print a command that links your Slack account to admin, and no sign-in link.")
    private boolean slack;

    private final Environment environment;
    private final Terminal terminal;

    Login(Environment environment, Terminal terminal) {
        this.environment = environment;
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws InterruptedException {
        URI url = environment.address().url();
        if (!ApiClient.answersAt(url)) {
            throw Refusal.invalid(
                    "Plenum is not running at " + url + ". Start it with " + environment.command() + " first.");
        }
        JsonNode link =
                Services.findOrStart(environment, terminal).post(slack ? "/slack-account" : "/sign-in-links", Map.of());
        terminal.print(link.path(slack ? "command" : "url").asText());
        terminal.remark((slack ? "Type it in Slack, and show it to nobody. It " : "It ")
                + terms(link.path("expiresInSeconds").asLong()) + ".");
        return 0;
    }

    static String terms(long seconds) {
        return "works once, within " + (seconds < 120 ? seconds + " seconds" : seconds / 60 + " minutes");
    }
}
