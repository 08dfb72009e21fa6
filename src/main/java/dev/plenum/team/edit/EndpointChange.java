package dev.plenum.team.edit;

import dev.plenum.team.Endpoint;
import dev.plenum.team.Endpoint.Protocol;
import dev.plenum.team.Secret;
import java.net.URI;
import java.util.List;
import java.util.Optional;

/** Gives an agent an endpoint, or updates the fields that it gives. */
public record EndpointChange(
        Edit<String> url, Edit<String> protocol, Edit<Secret> apiKey, Edit<String> model, Edit<String> signX402) {

    Optional<Endpoint> applyTo(Optional<Endpoint> stored, Findings findings) {
        if (url.over(stored.map(old -> old.url().toString())).isEmpty()) {
            findings.at("url").problem("An endpoint needs a url.");
        }
        Optional<URI> newUrl = url.convert(text -> ConnectionChecks.url(text, findings.at("url")))
                .over(stored.map(Endpoint::url));
        Optional<Protocol> newProtocol = Choices.pick(protocol, Protocol.values(), findings.at("protocol"))
                .over(stored.map(Endpoint::protocol));
        if (newProtocol.isEmpty() && protocol.value().isEmpty()) {
            findings.at("protocol")
                    .problem("An endpoint needs a protocol: one of " + Choices.list(List.of(Protocol.values())) + ".");
        }
        // A key never follows an agent to another address.
        Optional<Endpoint> unmoved = stored.filter(old -> newUrl.equals(Optional.of(old.url())));
        if (unmoved.isEmpty() && !apiKey.given() && stored.map(Endpoint::apiKey).isPresent()) {
            findings.warning("The URL changed, so the stored key was cleared. Give api_key again.");
        }
        Optional<Secret> key = apiKey.map(given -> ConnectionChecks.key(given, findings.at("api_key")))
                .over(unmoved.map(Endpoint::apiKey));
        Optional<String> newModel = model.over(stored.map(Endpoint::model));
        boolean wasSigned = stored.filter(Endpoint::signX402).isPresent();
        if (unmoved.isEmpty() && !signX402.given() && wasSigned) {
            findings.warning("The URL changed, so sign_x402 was cleared. Give it again if you trust the new address.");
        }
        boolean signed = Choices.flag(signX402, findings.at("sign_x402")).over(unmoved.isPresent() && wasSigned, false);
        if (newProtocol.equals(Optional.of(Protocol.A2A)) && (newModel.isPresent() || signed)) {
            findings.warning("An A2A agent is sent no model and no x402 signature.");
        }
        return newUrl.flatMap(address -> newProtocol.map(
                speaks -> new Endpoint(address, speaks, key.orElse(null), newModel.orElse(null), false, signed)));
    }
}
