package dev.plenum.onchain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plenum.core.EvmAddress;
import dev.plenum.core.Refusal;
import dev.plenum.platform.secrets.StoredSecrets;
import dev.plenum.testing.TestService;
import dev.plenum.testing.http.Request;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.config.SmallRyeConfigBuilder;
import jakarta.inject.Inject;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class OwnWalletTest {
    // The key 1, whose address is well known.
    private static final String KEY = "0x" + "0".repeat(63) + "1";
    private static final EvmAddress ADDRESS = new EvmAddress("0x7E5F4552091A69125d5DfCb7b8C2659029395Bdf");

    @Inject
    StoredSecrets secrets;

    @BeforeEach
    @AfterEach
    void forget() {
        secrets.remove(OwnWallet.SECRET);
    }

    @Test
    void nodes_that_need_a_wallet_at_once_get_the_same() throws Exception {
        Callable<EvmAddress> node = () -> started(null, null).key().address();
        ExecutorService threads = Executors.newFixedThreadPool(6);
        try {
            for (Future<EvmAddress> address : threads.invokeAll(Collections.nCopies(6, node))) {
                assertThat(address.get()).isEqualTo(node.call());
            }
        } finally {
            threads.shutdownNow();
        }
    }

    @Test
    void with_no_chain_and_no_key_none_is_made_or_shown() {
        assertThat(started(null, null).shownAddress()).isEmpty();
        assertThat(secrets.get(OwnWallet.SECRET)).isEmpty();
    }

    @Test
    void a_configured_key_also_serves_a_node_that_lacks_it() {
        assertThat(started(KEY, null).shownAddress()).contains(ADDRESS);
        assertThat(started(KEY.substring(2), null).shownAddress()).contains(ADDRESS);
        assertThat(started(null, null).key().address()).isEqualTo(ADDRESS);
    }

    @Test
    void the_wallet_changes_only_when_the_old_one_is_named() {
        EvmAddress first = started(null, null).key().address();

        for (String wrong : new String[] {null, ADDRESS.value()}) {
            assertThatThrownBy(() -> started(KEY, wrong))
                    .isInstanceOf(Refusal.class)
                    .hasMessageContaining("PLENUM_WALLET_REPLACES=" + Eip55.checksummed(first))
                    .hasMessageNotContaining(KEY);
        }
        assertThat(started(null, null).key().address()).isEqualTo(first);
        assertThat(started(KEY, Eip55.checksummed(first)).key().address()).isEqualTo(ADDRESS);
    }

    @Test
    void what_is_no_key_is_refused_without_being_repeated_or_stored() {
        for (String wrong : List.of("twelve secret words", "0".repeat(64), "f".repeat(64), KEY + "0")) {
            assertThatThrownBy(() -> started(wrong, null))
                    .hasMessageContaining("not a private key")
                    .hasMessageNotContaining(wrong);
        }
        assertThat(secrets.get(OwnWallet.SECRET)).isEmpty();
    }

    @Test
    void operators_get_the_address_and_never_the_key() {
        started(KEY, null);

        assertThat(read("/api/v1/settings/wallet")).isEqualTo("{\"address\":\"" + Eip55.checksummed(ADDRESS) + "\"}");
        assertThat(read("/api/v1/team") + read("/api/v1/settings/catalogue")).doesNotContain(KEY.substring(2));
    }

    private static String read(String path) {
        return Request.bearing(TestService.ADMIN_TOKEN).get(path).expect(200).asString();
    }

    private OwnWallet started(@Nullable String key, @Nullable String replaces) {
        Chains none = new Chains(new SmallRyeConfigBuilder().build());
        OwnWallet wallet = new OwnWallet(secrets, none, Optional.ofNullable(key), Optional.ofNullable(replaces));
        wallet.onStart(new StartupEvent());
        return wallet;
    }
}
