package dev.plenum.api;

import static dev.plenum.api.Client.NOBODY;
import static dev.plenum.api.Client.expect;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.testing.MovableClock;
import dev.plenum.testing.http.JsonPath;
import dev.plenum.testing.http.Response;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@QuarkusTest
@Tag("counterpart")
class ViemSignInTest {
    private static final String KEY = "0x" + "0".repeat(63) + "1";
    private static final String ADDRESS = "0x7e5f4552091a69125d5dfcb7b8c2659029395bdf";

    @Inject
    MovableClock clock;

    @Test
    void viem_reads_our_messages_and_its_own_messages_and_signatures_are_accepted() throws Exception {
        clock.advance(Duration.ofMinutes(5));
        Client user = Client.member();
        expect(201, user.post("/me/wallets", viem(user, "/me/wallet-challenges", "ours")));

        for (String kind : List.of("ours", "least", "most")) {
            Response token = NOBODY.post("/wallet-tokens", viem(NOBODY, "/wallet-challenges", kind));
            assertThat(expect(201, token).getString("name")).isEqualTo(user.name());
        }
    }

    private static Map<String, Object> viem(Client commandUser, String path, String kind)
            throws IOException, InterruptedException {
        Response challenge = commandUser.post(path, Map.of("address", ADDRESS));
        Process node = new ProcessBuilder("node", "src/test/counterparts/siwe.mjs", KEY, challenge.asString(), kind)
                .redirectErrorStream(true)
                .start();
        String output = new String(node.getInputStream().readAllBytes(), UTF_8);
        assertThat(node.waitFor()).as(output).isZero();
        JsonPath result = JsonPath.from(output);
        assertThat(result.getBoolean("valid")).isTrue();
        assertThat(result.getString("rebuilt").replace(".000Z", "Z"))
                .isEqualTo(expect(200, challenge).getString("message"));
        return result.getMap("answer");
    }
}
