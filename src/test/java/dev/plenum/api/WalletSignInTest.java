package dev.plenum.api;

import static dev.plenum.api.Client.ADMIN;
import static dev.plenum.api.Client.NOBODY;
import static dev.plenum.api.Client.expect;
import static dev.plenum.api.Client.problem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plenum.testing.MovableClock;
import dev.plenum.testing.http.Response;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class WalletSignInTest {
    @Inject
    MovableClock clock;

    @Inject
    EntityManager entities;

    private Client user;
    private Holder holder;

    @BeforeEach
    void link() {
        forgetFailedAttempts();
        user = Client.member();
        holder = new Holder().linkedTo(user);
    }

    @AfterEach
    void forgetFailedAttempts() {
        clock.advance(Duration.ofMinutes(5));
    }

    @Test
    void a_linked_wallet_signs_in_as_its_user_and_its_token_lasts_an_hour() {
        Client client = holder.client();

        assertThat(expect(200, holder.visitor().me()).getString("name")).isEqualTo(user.name());
        problem(401, Visitor.signIn("token", client.token()));
        clock.advance(Duration.ofMinutes(59));
        assertThat(client.read("/me").getString("name")).isEqualTo(user.name());
        clock.advance(Duration.ofMinutes(1));
        assertThat(problem(401, client.get("/me"))).contains("expired");
    }

    @Test
    void a_challenge_works_once_even_when_answered_several_times_at_once() {
        String message = holder.challenge();
        List<CompletableFuture<Response>> answers = Stream.generate(
                        () -> CompletableFuture.supplyAsync(() -> holder.answers(message)))
                .limit(4)
                .toList();

        assertThat(answers)
                .extracting(answer -> answer.join().statusCode())
                .containsExactlyInAnyOrder(201, 401, 401, 401);
        clock.advance(Duration.ofSeconds(299));
        holder.client();
        assertThat(problem(401, NOBODY.post("/sign-in", holder.wallet().answer(message))))
                .contains("already used");
    }

    @Test
    void a_challenge_lasts_300_seconds_whatever_the_message_says() {
        String first = holder.challenge();
        String second = holder.challenge().replaceFirst("\nExpiration Time: .*", "");

        clock.advance(Duration.ofSeconds(299));
        expect(201, holder.answers(first));
        clock.advance(Duration.ofSeconds(1));
        assertThat(problem(401, holder.answers(second))).contains("300 seconds");
    }

    @Test
    void a_message_for_another_site_is_refused() {
        assertThat(refusalOf(text -> "evil." + text)).contains("another domain", "plenum.test");
        assertThat(refusalOf(text -> "https://" + text)).contains("another domain");
        assertThat(refusalOf(text -> text.replace("test wants", "test:81 wants")))
                .contains("another domain");
        for (String uri :
                List.of("http://plenum.test.example/", "http://plenum.test@evil.example/", "urn:plenum.test")) {
            assertThat(refusalOf(text -> text.replace("http://plenum.test/", uri)))
                    .contains("URI must be on http://plenum.test");
        }
    }

    @Test
    void a_nonce_that_plenum_did_not_give_is_refused() {
        assertThat(refusalOf(text -> text.replaceFirst("Nonce: .*", "Nonce: madeUp123")))
                .contains("nonce");
        assertThat(refusalOf(text -> text.replace("Nonce: 0", "Nonce: 1"))).contains("nonce");
    }

    @Test
    void the_messages_own_times_are_kept() {
        assertThat(refusalOf(text -> text.replaceFirst("Expiration Time: .*", "Expiration Time: " + clock.instant())))
                .contains("expired at");
        assertThat(refusalOf(text -> text + "\nNot Before: " + clock.instant().plusSeconds(1)))
                .contains("not valid before");
        assertThat(refusalOf(text -> text + "\nNot Before: soon")).contains("time in the message");
    }

    @Test
    void what_is_no_message_is_refused() {
        assertThat(refusalOf(text -> text.replace("Version: 1", "Version: 2"))).contains("EIP-4361");
        assertThat(refusalOf(text -> text + "\nNonce: 12345678")).contains("EIP-4361");
        assertThat(refusalOf(text -> text + "\nResources:" + "\n- a:b".repeat(1000)))
                .contains("4096");
        assertThat(problem(422, NOBODY.post("/wallet-challenges", Map.of("address", "0x12"))))
                .contains("40 hexadecimal");
        assertThat(problem(400, NOBODY.post("/wallet-challenges", Map.of("chainId", "polygon"))))
                .contains("whole number");
    }

    @Test
    void only_the_named_wallets_signature_over_this_text_counts() {
        String message = holder.challenge();
        for (String signature : List.of(
                new Holder().wallet().sign(message),
                holder.wallet().sign(message + " "),
                "0x" + "0".repeat(130),
                "0x" + "f".repeat(128) + "1b")) {
            assertThat(problem(401, send(message, signature))).contains("not made by " + holder.address());
        }
        assertThat(problem(401, send(message, "0x1234"))).contains("130 hexadecimal");
        expect(
                201,
                send(
                        message,
                        holder.wallet().sign(message).replaceFirst("1b$", "00").replaceFirst("1c$", "01")));
    }

    @Test
    void a_strangers_wallet_gets_nothing_stores_nothing_and_shares_the_limit_on_attempts() {
        Holder stranger = new Holder();
        long stored = storedSignIns();

        for (int attempt = 0; attempt < 9; attempt++) {
            assertThat(problem(403, stranger.answers(stranger.challenge())))
                    .contains(stranger.address(), "linked to no user");
        }
        problem(403, NOBODY.post("/sign-in", stranger.wallet().answer(stranger.challenge())));

        assertThat(storedSignIns()).isEqualTo(stored);
        problem(429, holder.answers(holder.challenge()));
        problem(429, NOBODY.post("/sign-in", holder.wallet().answer(holder.challenge())));
        problem(429, Visitor.signIn("token", "guess"));
    }

    @Test
    void a_signature_ties_a_wallet_only_to_the_user_that_it_names() {
        Client other = Client.member();
        String linking = holder.challengeToLink(other);

        assertThat(linking).contains("Give the Plenum user " + other.name());
        assertThat(problem(422, ADMIN.post("/me/wallets", holder.wallet().answer(linking))))
                .contains("nonce");
        assertThat(problem(401, holder.answers(linking))).contains("nonce");
        assertThat(problem(422, other.post("/me/wallets", holder.wallet().answer(holder.challenge()))))
                .contains("nonce");
        assertThat(problem(
                        422,
                        other.post("/me/wallets", holder.wallet().answer(linking.replaceFirst("Give .*", "Hello.")))))
                .contains("statement");
        expect(201, other.post("/me/wallets", holder.wallet().answer(linking)));
        assertThat(other.read("/me/wallets").getList("items.address")).containsExactly(holder.address());
        assertThat(user.read("/me/wallets").getList("items")).isEmpty();
    }

    private String refusalOf(UnaryOperator<String> edit) {
        return problem(401, holder.answers(edit.apply(holder.challenge())));
    }

    private static Response send(String message, String signature) {
        return NOBODY.post("/wallet-tokens", Map.of("message", message, "signature", signature));
    }

    private long storedSignIns() {
        return entities.createQuery("select count(*) from SignInRow", Long.class)
                .getSingleResult();
    }
}
