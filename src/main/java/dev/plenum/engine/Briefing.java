package dev.plenum.engine;

import dev.plenum.conversation.Message;
import dev.plenum.prompt.Assembler;
import dev.plenum.prompt.Assembler.Assembled;
import dev.plenum.prompt.Scene;
import dev.plenum.prompt.TemplateKey;
import java.util.List;
import java.util.function.Function;

/**
 * A {@link Basis} with everything looked up, so that the prompt can be rendered after the transaction has ended.
 *
 * @param seen those of the transcript's messages that the agent may see
 */
record Briefing(
        Basis basis,
        Scene scene,
        List<Message> transcript,
        List<Message> seen,
        Function<Assembler, Assembled> composer) {

    TemplateKey key() {
        return basis.lastKey();
    }

    boolean hasMessages() {
        return seen.stream().anyMatch(message -> !message.isNote());
    }

    Assembled assemble(Assembler assembler) {
        return composer.apply(assembler);
    }
}
