package dev.plenum.slack.connection;

import dev.plenum.app.admin.SlackLink;
import dev.plenum.app.admin.SlackLink.Finding;
import dev.plenum.platform.secrets.StoredSecrets;
import dev.plenum.platform.threads.Loops;
import dev.plenum.slack.WebApi;
import dev.plenum.team.Secret;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/** Keeps this node connected with the tokens that an operator pasted, unless the environment sets its own. */
@ApplicationScoped
class PastedTokens implements SlackLink {
    private static final String NAME = "slack";
    private static final Duration LOOK_EVERY = Duration.ofSeconds(5);

    private final Workspace workspace;
    private final StoredSecrets secrets;
    private final SlackProperties properties;
    private final TrialTokens trial;
    private final SlackDiagnostics diagnostics;
    private final URI publicUrl;
    private final @Nullable URI signInAt;
    private Optional<String> inUse = Optional.empty();

    PastedTokens(
            Workspace workspace,
            StoredSecrets secrets,
            SlackProperties properties,
            TrialTokens trial,
            SlackDiagnostics diagnostics,
            @ConfigProperty(name = "plenum.public-url") URI publicUrl,
            @ConfigProperty(name = AppManifest.SIGN_IN_PROPERTY) Optional<String> signInClient) {
        this.workspace = workspace;
        this.secrets = secrets;
        this.properties = properties;
        this.trial = trial;
        this.diagnostics = diagnostics;
        this.publicUrl = publicUrl;
        this.signInAt = signInClient.isPresent() ? publicUrl : null;
    }

    void start(@Observes @Priority(360) StartupEvent event, Loops loops) {
        onTrial().ifPresent(workspace::openUnchecked);
        if (!isFromEnvironment()) {
            reconnect();
            loops.start("slack-tokens", LOOK_EVERY, LOOK_EVERY, this::reconnect);
        }
    }

    @Override
    public Status status() {
        Workspace.Status status = workspace.status();
        Optional<WebApi> api = Optional.ofNullable(workspace.connection())
                .map(open -> open.link().api());
        return new Status(
                status.state().name().toLowerCase(Locale.ROOT),
                status.detail(),
                isFromEnvironment(),
                AppManifest.createLink(null, signInAt, Set.of()),
                AppManifest.createLink(publicUrl, signInAt, Set.of()),
                AppManifest.createLink(null, signInAt, Set.of(AppManifest.Extra.AGENT_VIEW)),
                api.map(AppManifest::missingScopes).orElse(List.of()),
                api.filter(AppManifest::hasAgentView).isPresent());
    }

    @Override
    public List<Finding> examine() {
        return diagnostics.of(onTrial()
                .or(() -> SlackCredentials.from(properties))
                .or(() -> secrets.get(NAME).map(this::parse))
                .orElse(null));
    }

    @Override
    public void check(Tokens tokens) {
        workspace.check(SlackCredentials.of(tokens, properties));
    }

    // One to a line: a checked token or URL holds no line break.
    @Override
    public void store(@Nullable Tokens tokens) {
        if (tokens == null) {
            secrets.remove(NAME);
            return;
        }
        String bot = tokens.botToken().reveal();
        String apiUrl = Objects.toString(tokens.apiUrl(), "");
        secrets.put(NAME, String.join("\n", bot, text(tokens.appToken()), text(tokens.signingSecret()), apiUrl));
    }

    @Override
    public synchronized void reconnect() {
        Optional<String> stored = secrets.get(NAME);
        if (!stored.equals(inUse)) {
            stored.ifPresentOrElse(lines -> workspace.openUnchecked(parse(lines)), workspace::close);
            inUse = stored;
        }
    }

    private Optional<SlackCredentials> onTrial() {
        return trial.botToken()
                .map(token -> credentials(
                        token,
                        trial.appToken().orElse(""),
                        trial.signingSecret().orElse(""),
                        null));
    }

    private boolean isFromEnvironment() {
        return trial.botToken().isPresent()
                || properties.botToken().filter(token -> !token.isBlank()).isPresent();
    }

    private SlackCredentials parse(String stored) {
        String[] lines = stored.split("\n", 4);
        return credentials(lines[0], lines[1], lines[2], lines[3].isEmpty() ? null : lines[3]);
    }

    private SlackCredentials credentials(
            String botToken, String appToken, String signingSecret, @Nullable String apiUrl) {
        Tokens tokens = new Tokens(new Secret(botToken), secret(appToken), secret(signingSecret), apiUrl);
        return SlackCredentials.of(tokens, properties);
    }

    private static String text(@Nullable Secret secret) {
        return secret == null ? "" : secret.reveal();
    }

    private static @Nullable Secret secret(String text) {
        return text.isEmpty() ? null : new Secret(text);
    }
}
