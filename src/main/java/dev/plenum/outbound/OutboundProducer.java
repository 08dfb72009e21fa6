package dev.plenum.outbound;

import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

@Singleton
class OutboundProducer {
    // The names are the ones that every tool reads, so they share no prefix that a mapping could take.
    @Produces
    @Singleton
    Outbound outbound(
            @ConfigProperty(name = "https.proxy") Optional<String> proxy,
            @ConfigProperty(name = "no.proxy") Optional<String> noProxy,
            @ConfigProperty(name = "plenum.ca-file") Optional<String> caFile) {
        return new Outbound(proxy.orElse(""), noProxy.orElse(""), caFile.orElse(""));
    }
}
