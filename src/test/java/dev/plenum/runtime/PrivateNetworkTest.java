package dev.plenum.runtime;

import static dev.plenum.runtime.Calls.call;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plenum.core.ChannelId;
import dev.plenum.core.Failure;
import dev.plenum.core.Failure.Cause;
import dev.plenum.core.Outcome;
import dev.plenum.platform.http.Deadline;
import dev.plenum.platform.http.JsonPoster;
import dev.plenum.platform.http.Outbound;
import dev.plenum.platform.http.SiteClient;
import dev.plenum.runtime.telemetry.Collector;
import dev.plenum.team.Agent;
import dev.plenum.team.Endpoint;
import dev.plenum.team.Model;
import dev.plenum.testing.Alongside;
import dev.plenum.testing.ScriptedServer;
import io.vertx.core.Vertx;
import io.vertx.core.http.Http2Settings;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.KeyCertOptions;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.Response;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Alongside
class PrivateNetworkTest {
    private static final char[] PASSWORD = "for-this-test".toCharArray();
    private static KeyStore keys;
    private static Path pem;

    @BeforeAll
    static void makeACertificate(@TempDir Path folder) throws Exception {
        keys = selfSigned(folder);
        pem = pem(keys, folder);
    }

    @Test
    void a_private_certificate_is_trusted_only_with_the_ca_file() throws Exception {
        Runtimes trusting = Calls.runtimes(Map.of("PLENUM_CA_FILE", pem.toString()), Calls.NO_DOCUMENTS);

        try (ScriptedServer server = ScriptedServer.start(identity(keys))) {
            for (Way way : Way.values()) {
                Agent agent = way.to(server.agent("claims"));
                Failure untrusted = call(agent).failure();

                assertThat(untrusted.cause()).isEqualTo(Cause.MISCONFIGURED);
                assertThat(untrusted.detail()).contains("PLENUM_CA_FILE");
                assertThat(trusting.answer(call(agent).build())).isInstanceOf(Answer.Replied.class);
            }
        }
    }

    @Test
    void hundreds_of_calls_run_at_once_at_a_server_that_allows_two_streams() throws Exception {
        int calls = 200;
        KeyManagerFactory identity = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        identity.init(keys, PASSWORD);
        JsonPoster poster =
                new JsonPoster(Outbound.from(Map.of("PLENUM_CA_FILE", pem.toString())), Clock.systemUTC(), 100);
        List<HttpServerRequest> held = new ArrayList<>();
        Vertx vertx = Vertx.vertx();
        ExecutorService threads = Executors.newFixedThreadPool(calls);
        try {
            int port = vertx.createHttpServer(new HttpServerOptions()
                            .setSsl(true)
                            .setUseAlpn(true)
                            .setKeyCertOptions(KeyCertOptions.wrap(identity))
                            .setInitialSettings(new Http2Settings().setMaxConcurrentStreams(2)))
                    .requestHandler(request -> {
                        if (request.method().equals(HttpMethod.GET)) {
                            request.response().end("{}");
                        } else if (held.add(request) && held.size() == calls) {
                            held.forEach(each -> each.response().end("{}"));
                        }
                    })
                    .listen(0, "127.0.0.1")
                    .toCompletionStage()
                    .toCompletableFuture()
                    .join()
                    .actualPort();
            URI url = URI.create("https://127.0.0.1:" + port);
            Deadline deadline = Deadline.after(Duration.ofSeconds(40));
            poster.get(url, Map.of(), deadline);
            Callable<JsonNode> post = () -> poster.post(url, Map.of(), "{}", deadline);

            for (Future<JsonNode> reply : threads.invokeAll(Collections.nCopies(calls, post))) {
                assertThat(reply.get()).hasToString("{}");
            }
        } finally {
            threads.shutdownNow();
            vertx.close();
        }
    }

    @ParameterizedTest
    @EnumSource
    void https_asks_the_proxy_for_a_tunnel_without_showing_it_the_key(Way way) throws IOException {
        try (ServerSocket proxy = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            String address = "127.0.0.1:" + proxy.getLocalPort();
            CompletableFuture<List<String>> asked = CompletableFuture.supplyAsync(() -> refuseOne(proxy));
            Runtimes proxied = Calls.runtimes(Map.of("HTTPS_PROXY", "http://" + address), Calls.NO_DOCUMENTS);

            Answer answer = proxied.answer(
                    call(way.at(URI.create("https://" + address + "/v1"))).build());

            await().until(asked::isDone);
            assertThat(asked.join())
                    .startsWith("CONNECT " + address + " HTTP/1.1")
                    .noneMatch(line -> line.contains(Way.KEY));
            assertThat(Calls.failureOf(answer).cause()).isEqualTo(Cause.MISCONFIGURED);
            assertThat(Calls.failureOf(answer).detail()).contains("HTTPS_PROXY");
        }
    }

    @Test
    void a_stranger_is_reached_through_a_tunnel_to_the_address_that_was_checked() throws Exception {
        try (ScriptedServer server = ScriptedServer.start(identity(keys));
                ServerSocket proxy = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            URI url = server.agent("claims").url(Endpoint.Protocol.RESPONSES);
            Agent agent = Calls.stranger(URI.create(url.toString().replace("127.0.0.1", "agent.test")));
            Map<String, String> environment = new HashMap<>(Map.of(
                    "HTTPS_PROXY",
                    "http://user:pass@127.0.0.1:" + proxy.getLocalPort(),
                    "PLENUM_CA_FILE",
                    pem.toString()));
            Runtimes proxied = Calls.runtimes(environment, Calls.NO_DOCUMENTS);
            assertThat(call(agent).failure().detail()).contains("PLENUM_CA_FILE");

            CompletableFuture<List<String>> asked = CompletableFuture.supplyAsync(() -> relayOne(proxy, url.getPort()));
            assertThat(proxied.answer(call(agent).build())).isInstanceOf(Answer.Replied.class);
            await().until(asked::isDone);
            assertThat(asked.join())
                    .startsWith("CONNECT 127.0.0.1:" + url.getPort() + " HTTP/1.1")
                    .contains("Proxy-Authorization: Basic dXNlcjpwYXNz");

            CompletableFuture<List<String>> refused = CompletableFuture.supplyAsync(() -> refuseOne(proxy));
            assertThat(Calls.failureOf(proxied.answer(call(agent).build())).detail())
                    .contains("HTTPS_PROXY");
            assertThat(refused.join()).isNotEmpty();

            // The proxy takes no more connections, so only a direct one can succeed.
            environment.put("NO_PROXY", "agent.test");
            assertThat(Calls.runtimes(environment, Calls.NO_DOCUMENTS)
                            .answer(call(agent).build()))
                    .isInstanceOf(Answer.Replied.class);
        }
    }

    @Test
    void a_source_of_documents_uses_the_proxy_and_the_ca_file() throws Exception {
        try (ScriptedServer server = ScriptedServer.start(identity(keys));
                ServerSocket proxy = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            HttpUrl url = HttpUrl.get(server.agent("claims").baseUrl(Model.Provider.OPENAI) + "/models");
            server.agent("claims").willFail(404);
            Deadline deadline = Deadline.after(Duration.ofSeconds(10));
            try (SiteClient untrusting = new SiteClient(Outbound.from(Map.of()), url, Optional.empty())) {
                assertThatThrownBy(() -> untrusting.get(url, Headers.of(), deadline))
                        .hasMessageContaining("PLENUM_CA_FILE");
            }
            Outbound proxied = Outbound.from(Map.of(
                    "HTTPS_PROXY",
                    "http://user:pass@127.0.0.1:" + proxy.getLocalPort(),
                    "PLENUM_CA_FILE",
                    pem.toString()));
            CompletableFuture<List<String>> asked = CompletableFuture.supplyAsync(() -> relayOne(proxy, url.port()));

            try (SiteClient site = new SiteClient(proxied, url, Optional.of("Bearer s3cret"));
                    Response response = site.get(url, Headers.of(), deadline)) {
                assertThat(response.code()).isEqualTo(404);
            }

            await().until(asked::isDone);
            assertThat(asked.join())
                    .contains("Proxy-Authorization: Basic dXNlcjpwYXNz")
                    .noneMatch(line -> line.contains("s3cret"));
        }
    }

    @Test
    void spans_use_the_proxy_and_the_ca_file() throws Exception {
        try (ServerSocket proxy = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"));
                Collector collector = Collector.secure(identity(keys))) {
            CompletableFuture<List<String>> asked = CompletableFuture.supplyAsync(
                    () -> relayOne(proxy, collector.url().getPort()));
            UUID id = UUID.randomUUID();
            collector
                    .exporter(Map.of(
                            "HTTPS_PROXY",
                            "http://user:pass@127.0.0.1:" + proxy.getLocalPort(),
                            "PLENUM_CA_FILE",
                            pem.toString()))
                    .closed(id, new ChannelId("desk"), 1, Calls.NOW, Calls.NOW, Outcome.CONCLUDED);

            assertThat(asked.get(60, TimeUnit.SECONDS)).contains("Proxy-Authorization: Basic dXNlcjpwYXNz");
            assertThat(collector.arrived(id).get(0).headers()).doesNotContainKey("Proxy-Authorization");
        }
    }

    private static List<String> relayOne(ServerSocket proxy, int port) {
        try (Socket client = proxy.accept();
                Socket server = new Socket("127.0.0.1", port)) {
            List<String> head = headOf(client);
            client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(StandardCharsets.UTF_8));
            new Thread(() -> copy(server, client)).start();
            copy(client, server);
            return head;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void copy(Socket from, Socket to) {
        try {
            from.getInputStream().transferTo(to.getOutputStream());
        } catch (IOException ignored) {
            // One side hung up.
        }
    }

    private static List<String> headOf(Socket client) throws IOException {
        return new BufferedReader(new InputStreamReader(client.getInputStream(), StandardCharsets.UTF_8))
                .lines()
                .takeWhile(line -> !line.isEmpty())
                .toList();
    }

    private static Path pem(KeyStore keys, Path folder) throws GeneralSecurityException, IOException {
        return Files.writeString(
                folder.resolve("ca.pem"),
                "-----BEGIN CERTIFICATE-----\n"
                        + Base64.getMimeEncoder()
                                .encodeToString(keys.getCertificate("server").getEncoded())
                        + "\n-----END CERTIFICATE-----\n");
    }

    private static List<String> refuseOne(ServerSocket proxy) {
        try (Socket client = proxy.accept()) {
            List<String> head = headOf(client);
            client.getOutputStream()
                    .write("HTTP/1.1 407 Who are you\r\nContent-Length: 0\r\n\r\n".getBytes(StandardCharsets.UTF_8));
            return head;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static KeyStore selfSigned(Path folder) throws Exception {
        Path store = folder.resolve("server.p12");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
        command.addAll(List.of(
                "-genkeypair -alias server -keyalg EC -dname CN=test -ext san=ip:127.0.0.1,dns:agent.test".split(" ")));
        command.addAll(List.of("-keystore", store.toString(), "-storepass", new String(PASSWORD)));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        return KeyStore.getInstance(store.toFile(), PASSWORD);
    }

    private static SSLContext identity(KeyStore keys) throws GeneralSecurityException {
        KeyManagerFactory managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        managers.init(keys, PASSWORD);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(managers.getKeyManagers(), null, null);
        return context;
    }
}
