package dev.plenum.slack;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.gson.JsonParseException;
import com.slack.api.Slack;
import com.slack.api.SlackConfig;
import com.slack.api.methods.MethodsClient;
import com.slack.api.methods.SlackApiException;
import com.slack.api.methods.SlackApiTextResponse;
import com.slack.api.methods.response.auth.AuthTestResponse;
import com.slack.api.util.http.SlackHttpClient;
import dev.plenum.core.ChannelId;
import dev.plenum.core.Json;
import dev.plenum.platform.http.Outbound;
import dev.plenum.slack.connection.SlackCredentials;
import dev.plenum.team.Secret;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import okhttp3.ConnectionPool;
import okhttp3.FormBody;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Slack's Web API for one bot token. Unlike the SDK beneath it, it throws on every failure and repeats no call. */
public final class WebApi implements AutoCloseable {
    public static final String PROXY_AUTHORIZATION = "Proxy-Authorization";

    private static final Logger LOG = Logger.getLogger(WebApi.class);
    private static final int MOST_REDIRECTS = 3;
    /** OkHttp keeps five, so under load most posts would begin with a TLS handshake. */
    private static final int KEPT_CONNECTIONS = 32;

    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(3);
    private static final Duration CALL_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration DOWNLOAD_TIMEOUT = Duration.ofMinutes(2);

    private final SlackCredentials credentials;
    private final OkHttpClient http;
    private final Slack slack;
    private final MethodsClient methods;
    private final Map<String, HttpUrl> urls = new ConcurrentHashMap<>();
    private volatile @Nullable Self self;
    private volatile @Nullable String tokenRefusal;
    private volatile @Nullable List<String> scopes;

    /** Who we are in the workspace. Every agent posts under this one bot. */
    public record Self(String userId, String botId, String name, String workspace, String teamId, String enterpriseId) {
        /** In Enterprise Grid, a colleague can belong to another workspace. */
        public boolean isColleague(String team, String enterprise) {
            return team.isEmpty() || team.equals(teamId) || (!enterprise.isEmpty() && enterprise.equals(enterpriseId));
        }

        public boolean wrote(@Nullable String user, @Nullable String bot) {
            return (!userId.isEmpty() && userId.equals(user)) || (!botId.isEmpty() && botId.equals(bot));
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    public record Download(String type, byte[] bytes) {}

    public interface Call<T> {
        @Nullable
        T on(MethodsClient methods) throws IOException, SlackApiException;
    }

    public WebApi(SlackCredentials credentials, Outbound outbound) {
        SlackConfig config = new SlackConfig();
        config.setMethodsEndpointUrlPrefix(credentials.apiUrl().toString());
        config.setProxyUrl(null);
        // For its statistics the SDK would call auth.test on its own.
        config.setStatsEnabled(false);
        this.credentials = credentials;
        this.http = SlackHttpClient.buildOkHttpClient(config)
                .newBuilder()
                .proxySelector(outbound.proxySelector())
                .proxyAuthenticator((route, challenge) -> withProxyPassword(challenge.request(), outbound))
                .sslSocketFactory(outbound.sslContext().getSocketFactory(), outbound.trustManager())
                .connectionPool(new ConnectionPool(KEPT_CONNECTIONS, 5, TimeUnit.MINUTES))
                .connectTimeout(CONNECT_TIMEOUT)
                .callTimeout(CALL_TIMEOUT)
                // Or a post whose answer was lost is sent again without a word, and appears twice.
                .retryOnConnectionFailure(false)
                .build();
        this.slack = Slack.getInstance(config, new SlackHttpClient(http));
        this.methods = slack.methods(credentials.botToken().reveal());
    }

    private static @Nullable Request withProxyPassword(Request request, Outbound outbound) {
        return outbound.proxyAuthorization(request.url().uri())
                .filter(password -> request.header(PROXY_AUTHORIZATION) == null)
                .map(password -> request.newBuilder()
                        .header(PROXY_AUTHORIZATION, password)
                        .build())
                .orElse(null);
    }

    public <T extends SlackApiTextResponse> T call(Call<T> call) throws WebApiException {
        try {
            return ask(call);
        } catch (WebApiException e) {
            throw noted(e);
        }
    }

    /** Asks about the bot token afresh, and keeps the answer for {@link #tokenRefusal}. */
    public void recheckToken() throws WebApiException {
        signIn();
        tokenRefusal = null;
    }

    private AuthTestResponse signIn() throws WebApiException {
        AuthTestResponse auth = call(api -> api.authTest(request -> request));
        List<String> header = auth.getHttpResponseHeaders().get("x-oauth-scopes");
        String listed = header == null ? "" : String.join(",", header).strip();
        scopes = listed.isEmpty() ? null : List.of(listed.split("\\s*,\\s*"));
        return auth;
    }

    /** What the bot token could do when it was last checked. Empty if Slack has not said. */
    public Optional<List<String>> scopes() {
        return Optional.ofNullable(scopes);
    }

    private WebApiException noted(WebApiException e) {
        if (e.refusesTheToken()) {
            tokenRefusal = e.reason();
        }
        return e;
    }

    /** Slack's error code, from when it refuses the bot token until a recheck passes. */
    public @Nullable String tokenRefusal() {
        return tokenRefusal;
    }

    private <T extends SlackApiTextResponse> T ask(Call<T> call) throws WebApiException {
        try {
            T response = call.on(methods);
            if (response == null || !response.isOk()) {
                throw WebApiException.refused(response == null ? null : response.getError());
            }
            return response;
        } catch (SlackApiException e) {
            throw WebApiException.of(e);
        } catch (IOException | JsonParseException e) {
            throw WebApiException.unanswered(e);
        }
    }

    /**
     * For answers whose fields the SDK's classes would lose, and for frequent calls: the SDK builds a JSON mapper for each.
     * An empty value is not sent.
     */
    public JsonNode json(String method, Map<String, String> form) throws WebApiException {
        FormBody.Builder body = new FormBody.Builder();
        form.forEach((name, value) -> {
            if (!value.isEmpty()) {
                body.add(name, value);
            }
        });
        HttpUrl url = urls.computeIfAbsent(method, name -> HttpUrl.get(credentials.apiUrl() + name));
        try (Response response = send(new Request.Builder().url(url).post(body.build()), CALL_TIMEOUT)) {
            String text = response.body().string();
            if (!response.isSuccessful()) {
                throw WebApiException.of(new SlackApiException(slack.getConfig(), response, text));
            }
            JsonNode answer = Json.MAPPER.readTree(text);
            if (!answer.path("ok").asBoolean()) {
                throw noted(WebApiException.refused(answer.path("error").textValue()));
            }
            return answer;
        } catch (IOException e) {
            throw WebApiException.unanswered(e);
        }
    }

    /** One page of a thread or, if that is empty, of the channel's top-level messages. */
    public JsonNode history(ChannelId channel, String thread, String cursor, int limit) throws WebApiException {
        Map<String, String> form = new HashMap<>(Map.of("channel", channel.value(), "ts", thread, "cursor", cursor));
        form.put("limit", Integer.toString(limit));
        form.put("include_all_metadata", "true");
        return json(thread.isEmpty() ? "conversations.history" : "conversations.replies", form);
    }

    /** Empty on the last page. */
    public static String nextCursor(JsonNode page) {
        return page.at("/response_metadata/next_cursor").asText("");
    }

    /** A missing node if the message is gone. */
    public JsonNode message(ChannelId channel, String ts) throws WebApiException {
        try {
            for (JsonNode message : history(channel, ts, "", 1).path("messages")) {
                if (message.path("ts").asText().equals(ts)) {
                    return message;
                }
            }
        } catch (WebApiException e) {
            if (!e.reason().equals("thread_not_found")) {
                throw e;
            }
        }
        return MissingNode.getInstance();
    }

    /** Shows a message to one person alone. The thread and the blocks may be empty. */
    public void postEphemeral(ChannelId channel, String thread, String user, String text, String blocks)
            throws WebApiException {
        Map<String, String> form =
                Map.of("channel", channel.value(), "thread_ts", thread, "user", user, "text", text, "blocks", blocks);
        json("chat.postEphemeral", form);
    }

    /** The start of a file. The token goes to Slack's own hosts and no other, whatever the address or a redirect says. */
    public Download download(String address, int mostBytes) throws WebApiException {
        HttpUrl url = HttpUrl.parse(address);
        for (int hops = 0; hops <= MOST_REDIRECTS && url != null && isSlacks(url); hops++) {
            try (Response response = send(new Request.Builder().url(url), DOWNLOAD_TIMEOUT)) {
                if (response.isSuccessful()) {
                    return new Download(
                            String.valueOf(response.header("Content-Type")),
                            response.body().byteStream().readNBytes(mostBytes));
                }
                String next = response.header("Location");
                if (next == null) {
                    throw WebApiException.of(new SlackApiException(slack.getConfig(), response, "{}"));
                }
                url = url.resolve(next);
            } catch (IOException e) {
                throw WebApiException.unanswered(e);
            }
        }
        throw WebApiException.refused("its address is not Slack's");
    }

    private boolean isSlacks(HttpUrl url) {
        HttpUrl api = HttpUrl.get(credentials.apiUrl().toString());
        return (url.isHttps() && url.host().matches("(.+\\.)?slack(-gov)?\\.com"))
                || (url.scheme().equals(api.scheme()) && url.host().equals(api.host()) && url.port() == api.port());
    }

    private Response send(Request.Builder request, Duration timeout) throws IOException {
        okhttp3.Call call = http.newCall(request.header(
                        "Authorization", "Bearer " + credentials.botToken().reveal())
                .build());
        call.timeout().timeout(timeout.toMillis(), TimeUnit.MILLISECONDS);
        return call.execute();
    }

    /** Asked once. Only a good answer is kept, so a blip does not outlast itself. */
    public Self self() throws WebApiException {
        Self known = self;
        if (known == null) {
            AuthTestResponse auth = signIn();
            known = new Self(
                    Objects.requireNonNullElse(auth.getUserId(), ""),
                    Objects.requireNonNullElse(auth.getBotId(), ""),
                    Objects.requireNonNullElse(auth.getUser(), "plenum"),
                    Objects.requireNonNullElse(auth.getTeam(), ""),
                    Objects.requireNonNullElse(auth.getTeamId(), ""),
                    Objects.requireNonNullElse(auth.getEnterpriseId(), ""));
            self = known;
        }
        return known;
    }

    public @Nullable Self selfIfKnown() {
        return self;
    }

    public URI socketUrl(Secret appToken) throws WebApiException {
        return URI.create(ask(api -> api.appsConnectionsOpen(request -> request.token(appToken.reveal())))
                .getUrl());
    }

    public Slack sdk() {
        return slack;
    }

    @Override
    public void close() {
        try {
            slack.close();
        } catch (Exception e) {
            LOG.debug("Slack's client did not close cleanly", e);
        }
    }
}
