package dev.plenum.dashboard;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plenum.identity.SlackAccounts;
import dev.plenum.onchain.Eip55;
import dev.plenum.testing.MovableClock;
import dev.plenum.testing.TestWallet;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.HexFormat;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@QuarkusTest
@Tag("browser")
class WalletPageTest {
    private static final String PROVIDERS = """
            const willing = { request: async ({ method, params }) =>
              method === 'personal_sign' ? sign(params[0]) : { eth_requestAccounts: ['%s'], eth_chainId: '0x89' }[method] };
            const unwilling = { request: () => Promise.reject({ code: 4001 }) };
            """;
    private static final String INJECTED = "window.ethereum = willing;";
    private static final String ANNOUNCED = """
            addEventListener('eip6963:requestProvider', () => Object.entries({ unwilling, willing }).forEach(([name, provider]) =>
              dispatchEvent(new CustomEvent('eip6963:announceProvider', { detail: { info: { uuid: name, name }, provider } }))));
            """;

    @Inject
    SlackAccounts accounts;

    @Inject
    MovableClock clock;

    private final TestWallet wallet = new TestWallet();

    @BeforeEach
    void forgetFailedAttempts() {
        clock.advance(Duration.ofMinutes(5));
    }

    @Test
    void a_wallet_is_refused_then_linked_from_a_link_then_signs_in_and_is_unlinked() {
        SlackAccounts.Login login = accounts.login("U" + UUID.randomUUID(), "Holder");
        try (Browser visitor = withWallet(INJECTED)) {
            visitor.page.navigate("/account");
            visitor.button("Sign in with a wallet").click();
            assertThat(visitor.page.locator("[role=alert]")).containsText("linked to no user");
            visitor.inspect("sign-in-wallet");

            visitor.page.navigate(login.link().url().replace("http://plenum.test", "") + "&next=/account");
            visitor.page.waitForURL(url -> !url.contains("/sign-in"));
            visitor.button("Link a wallet").click();
            assertThat(visitor.page.locator("main")).containsText(Eip55.checksummed(wallet.address()));
            visitor.inspect("account-wallet");

            visitor.button("Sign out").click();
            visitor.page.waitForURL("**/sign-in");
            visitor.button("Sign in with a wallet").click();
            visitor.link(login.user()).click();
            visitor.page.waitForURL("**/account");
            visitor.button("Unlink").click();
            visitor.confirm();
            assertThat(visitor.button("Sign in with a wallet")).isVisible();
        }
    }

    @Test
    void of_several_wallets_the_chosen_one_is_asked() {
        try (Browser visitor = withWallet(ANNOUNCED)) {
            visitor.page.navigate("/sign-in");
            visitor.button("Sign in with a wallet").click();
            visitor.button("unwilling").click();
            assertThat(visitor.page.locator("[role=alert]")).containsText("You declined");

            visitor.button("Sign in with a wallet").click();
            visitor.button("willing").click();
            assertThat(visitor.page.locator("[role=alert]"))
                    .containsText(wallet.address().value());
        }
    }

    @Test
    void a_browser_without_a_wallet_is_told_so() {
        try (Browser visitor = Browser.signedOut()) {
            visitor.page.navigate("/sign-in");
            visitor.button("Sign in with a wallet").click();
            assertThat(visitor.page.locator("[role=alert]")).containsText("no wallet");
        }
    }

    private Browser withWallet(String offer) {
        Browser visitor = Browser.signedOut();
        visitor.page.exposeFunction(
                "sign",
                hex -> wallet.sign(
                        new String(HexFormat.of().parseHex(hex[0].toString().substring(2)), UTF_8)));
        visitor.page.addInitScript("{" + PROVIDERS.formatted(wallet.address()) + offer + "}");
        return visitor;
    }
}
