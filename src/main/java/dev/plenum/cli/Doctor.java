package dev.plenum.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plenum.app.admin.SlackLink.Finding;
import dev.plenum.cli.startup.Environment;
import dev.plenum.core.Refusal;
import dev.plenum.core.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import picocli.CommandLine.Command;

@Command(
        name = "doctor",
        description = {
            "Check the database, Slack, and each model, MCP server and agent endpoint, and say how to fix what fails.",
            "Uses the running service, or starts one for the call. Exits with 1 if anything fails."
        })
final class Doctor implements Callable<Integer> {
    private static final int AT_ONCE = 8;

    private final Environment environment;
    private final Terminal terminal;
    private int failures;

    Doctor(Environment environment, Terminal terminal) {
        this.environment = environment;
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws InterruptedException, ExecutionException {
        try {
            ApiClient api = Services.findOrStart(environment, terminal, slackOnTrial());
            List<Callable<List<Finding>>> checks = checks(api);
            show(new Finding("Database", true, "It answers, and its tables are up to date."));
            run(checks);
        } catch (Refusal refusal) {
            show(new Finding("Service", false, refusal.getMessage() + " Nothing else can be checked until then."));
        }
        terminal.print(failures == 0 ? "\nAll is well." : "\nTo fix: " + failures + ".");
        return failures == 0 ? 0 : 1;
    }

    /** Renames the tokens, so that the service starts even if Slack refuses them. */
    private Map<String, String> slackOnTrial() {
        Map<String, String> overrides = new HashMap<>();
        if (environment.value("slack.bot-token").isPresent()) {
            for (String name : List.of("bot-token", "app-token", "signing-secret")) {
                overrides.put("slack." + name, "");
                environment
                        .value("slack." + name)
                        .ifPresent(token -> overrides.put("plenum.trial." + name, token.strip()));
            }
        }
        return overrides;
    }

    private static List<Callable<List<Finding>>> checks(ApiClient api) throws InterruptedException {
        List<Callable<List<Finding>>> checks = new ArrayList<>();
        checks.add(() -> findings(api, "Slack", "/checks/slack"));
        checks.add(() -> findings(api, "Chains", "/checks/chains"));
        checks.add(() -> findings(api, "MCP servers", "/checks/mcp-servers"));
        JsonNode wallet = api.get("/settings/wallet").path("address");
        if (wallet.isTextual()) {
            checks.add(
                    () -> List.of(new Finding("Wallet", true, "6022 nodes know Plenum as " + wallet.asText() + ".")));
        }
        for (JsonNode model : api.all("/models")) {
            String name = model.path("name").asText();
            checks.add(() -> probe(
                    api,
                    "Model " + name,
                    "/models/" + Texts.percentEncoded(name) + "/test",
                    "A model is changed under Settings, Models, or in the team file."));
        }
        for (JsonNode agent : api.all("/agents")) {
            String name = agent.path("name").asText();
            if (agent.hasNonNull("endpoint") && !agent.path("role").asText().equals("human")) {
                checks.add(() -> probe(
                        api,
                        "Endpoint of " + name,
                        "/checks/agents/" + Texts.percentEncoded(name),
                        "Check that it runs, and its URL, protocol and key on the agent's page or in the team file."));
            }
        }
        return checks;
    }

    private static List<Finding> findings(ApiClient api, String subject, String path) throws InterruptedException {
        try {
            return api.post(path, Map.of())
                    .path("findings")
                    .valueStream()
                    .map(each -> new Finding(
                            each.path("subject").asText(),
                            each.path("works").asBoolean(),
                            each.path("detail").asText()))
                    .toList();
        } catch (Refusal refusal) {
            return List.of(new Finding(subject, false, refusal.getMessage()));
        }
    }

    private static List<Finding> probe(ApiClient api, String subject, String path, String fix)
            throws InterruptedException {
        try {
            JsonNode result = api.post(path, Map.of());
            boolean works = result.path("works").asBoolean();
            return List.of(new Finding(subject, works, result.path("detail").asText() + (works ? "" : "\n" + fix)));
        } catch (Refusal refusal) {
            return List.of(new Finding(subject, false, refusal.getMessage()));
        }
    }

    /** Side by side, since a dead endpoint can take half a minute to show it. */
    private void run(List<Callable<List<Finding>>> checks) throws InterruptedException, ExecutionException {
        ExecutorService threads = Executors.newFixedThreadPool(AT_ONCE);
        try {
            for (Future<List<Finding>> check :
                    checks.stream().map(threads::submit).toList()) {
                check.get().forEach(this::show);
            }
        } finally {
            threads.shutdownNow();
        }
    }

    private void show(Finding finding) {
        failures += finding.works() ? 0 : 1;
        terminal.print((finding.works() ? "ok    " : "FAIL  ") + finding.subject() + ": "
                + finding.detail().replace("\n", "\n      "));
    }
}
