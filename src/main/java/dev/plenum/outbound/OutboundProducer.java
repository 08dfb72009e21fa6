package dev.plenum.outbound;

import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

@Singleton
class OutboundProducer {
    void onStart(@Observes @Priority(50) StartupEvent event, Outbound outbound) {
        // Asking for the bean is the check: a wrong proxy or CA file stops the start, not the first turn.
    }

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
