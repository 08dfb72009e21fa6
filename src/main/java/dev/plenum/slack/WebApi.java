package dev.plenum.slack;

import com.google.gson.JsonParseException;
import com.slack.api.Slack;
import com.slack.api.SlackConfig;
import com.slack.api.methods.MethodsClient;
import com.slack.api.methods.SlackApiException;
import com.slack.api.methods.SlackApiTextResponse;
import com.slack.api.methods.response.auth.AuthTestResponse;
import com.slack.api.util.http.SlackHttpClient;
import dev.plenum.outbound.Outbound;
import dev.plenum.team.Secret;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Objects;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Slack's Web API for one bot token. Unlike the SDK beneath it, it throws on every failure and repeats no call. */
final class WebApi implements AutoCloseable {
    static final String PROXY_AUTHORIZATION = "Proxy-Authorization";

    private static final Logger LOG = Logger.getLogger(WebApi.class);
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(3);
    private static final Duration CALL_TIMEOUT = Duration.ofSeconds(10);

    private final Slack slack;
    private final MethodsClient methods;
    private volatile @Nullable Self self;

    /** Who we are in the workspace. Every agent posts under this one bot. */
    record Self(String userId, String botId, String name, String workspace, String teamId) {

        boolean wrote(@Nullable String user, @Nullable String bot) {
            return (!userId.isEmpty() && userId.equals(user)) || (!botId.isEmpty() && botId.equals(bot));
        }
    }

    interface Call<T> {
        @Nullable
        T on(MethodsClient methods) throws IOException, SlackApiException;
    }

    WebApi(Setup setup, Outbound outbound) {
        SlackConfig config = new SlackConfig();
        config.setMethodsEndpointUrlPrefix(setup.apiUrl().toString());
        config.setProxyUrl(null);
        // For its statistics the SDK would call auth.test on its own.
        config.setStatsEnabled(false);
        OkHttpClient http = SlackHttpClient.buildOkHttpClient(config)
                .newBuilder()
                .proxySelector(outbound.proxySelector())
                .proxyAuthenticator((route, challenge) -> withProxyPassword(challenge.request(), outbound))
                .sslSocketFactory(outbound.sslContext().getSocketFactory(), outbound.trustManager())
                .connectTimeout(CONNECT_TIMEOUT)
                .callTimeout(CALL_TIMEOUT)
                // Or a post whose answer was lost is sent again without a word, and appears twice.
                .retryOnConnectionFailure(false)
                .build();
        this.slack = Slack.getInstance(config, new SlackHttpClient(http));
        this.methods = slack.methods(setup.botToken().reveal());
    }

    private static @Nullable Request withProxyPassword(Request request, Outbound outbound) {
        return outbound.proxyAuthorization(request.url().uri())
                .filter(password -> request.header(PROXY_AUTHORIZATION) == null)
                .map(password -> request.newBuilder()
                        .header(PROXY_AUTHORIZATION, password)
                        .build())
                .orElse(null);
    }

    <T extends SlackApiTextResponse> T call(Call<T> call) throws CallFailed {
        try {
            T response = call.on(methods);
            if (response == null || !response.isOk()) {
                throw CallFailed.refused(response == null ? null : response.getError());
            }
            return response;
        } catch (SlackApiException e) {
            throw CallFailed.of(e);
        } catch (IOException | JsonParseException e) {
            throw CallFailed.unanswered(e);
        }
    }

    /** Asked once. Only a good answer is kept, so a blip does not outlast itself. */
    Self self() throws CallFailed {
        Self known = self;
        if (known == null) {
            AuthTestResponse auth = call(api -> api.authTest(request -> request));
            known = new Self(
                    Objects.requireNonNullElse(auth.getUserId(), ""),
                    Objects.requireNonNullElse(auth.getBotId(), ""),
                    Objects.requireNonNullElse(auth.getUser(), "plenum"),
                    Objects.requireNonNullElse(auth.getTeam(), ""),
                    Objects.requireNonNullElse(auth.getTeamId(), ""));
            self = known;
        }
        return known;
    }

    @Nullable
    Self selfIfKnown() {
        return self;
    }

    URI socketUrl(Secret appToken) throws CallFailed {
        return URI.create(call(api -> api.appsConnectionsOpen(request -> request.token(appToken.reveal())))
                .getUrl());
    }

    Slack sdk() {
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
