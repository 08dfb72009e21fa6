package dev.plenum.api;

import static dev.plenum.api.Client.NOBODY;
import static dev.plenum.api.Client.expect;

import dev.plenum.onchain.Eip55;
import dev.plenum.testing.TestWallet;
import dev.plenum.testing.http.Response;
import java.util.Map;

/** Someone who holds a wallet, and calls the API. */
record Holder(TestWallet wallet) {
    Holder() {
        this(new TestWallet());
    }

    /** One to whom the desk's expert has been transferred. */
    static Holder ofExpertAt(Desk desk) {
        Holder holder = new Holder();
        expect(
                200,
                desk.owner.post(
                        desk.agentPath + "/transfer", Map.of("owner", Eip55.checksummed(holder.wallet.address()))));
        return holder;
    }

    String address() {
        return wallet.address().value();
    }

    String challenge() {
        return expect(200, NOBODY.post("/wallet-challenges", Map.of("address", address())))
                .getString("message");
    }

    String challengeToLink(Client user) {
        return expect(200, user.post("/me/wallet-challenges", Map.of("address", address())))
                .getString("message");
    }

    Response answers(String message) {
        return NOBODY.post("/wallet-tokens", wallet.answer(message));
    }

    Client client() {
        return new Client(address(), expect(201, answers(challenge())).getString("token"));
    }

    Visitor visitor() {
        return Visitor.from(NOBODY.post("/sign-in", wallet.answer(challenge())));
    }

    Holder linkedTo(Client user) {
        expect(201, user.post("/me/wallets", wallet.answer(challengeToLink(user))));
        return this;
    }
}
