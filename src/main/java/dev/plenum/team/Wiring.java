package dev.plenum.team;

import dev.plenum.prompt.Assembler;
import dev.plenum.prompt.Previews;
import dev.plenum.prompt.Renderer;
import dev.plenum.settings.Limits;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

/** Makes beans of plain classes that know nothing of configuration. */
final class Wiring {
    @Produces
    @Singleton
    static Renderer renderer(Limits limits) {
        return new Renderer(limits.template(), limits.renderedPrompt(), limits.renderTime());
    }

    @Produces
    @Singleton
    static Previews previews(Renderer renderer) {
        return new Previews(renderer);
    }

    @Produces
    @Singleton
    static Assembler assembler(Renderer renderer) {
        return new Assembler(renderer);
    }

    @Produces
    @Singleton
    static Checks checks(Limits limits, Previews previews, Owners owners) {
        return new Checks(limits, previews, owners);
    }
}
