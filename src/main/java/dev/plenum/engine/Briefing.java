package dev.plenum.engine;

import dev.plenum.conversation.Message;
import dev.plenum.conversation.Role;
import dev.plenum.prompt.Assembler;
import dev.plenum.prompt.Assembler.Assembled;
import dev.plenum.prompt.Assembler.Source;
import dev.plenum.prompt.Hosting;
import dev.plenum.prompt.Scene;
import dev.plenum.prompt.TemplateKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@link Basis} with everything looked up, so that the prompt can be rendered after the transaction has ended. */
record Briefing(
        Basis basis,
        Scene scene,
        List<Message> transcript,
        Source system,
        Source turn,
        @Nullable Hosting hosting,
        @Nullable String firstReply,
        @Nullable Source conclude) {

    TemplateKey key() {
        return conclude == null ? turn.key() : conclude.key();
    }

    List<Message> seen() {
        Role role = turn.key().role();
        return transcript.stream()
                .filter(message -> message.isVisibleTo(scene.agent(), role))
                .toList();
    }

    boolean hasMessages() {
        return seen().stream().anyMatch(message -> !message.isNote());
    }

    Assembled assemble(Assembler assembler) {
        return conclude == null
                ? assembler.turn(scene, transcript, system, turn, hosting)
                : assembler.conclusion(scene, transcript, system, turn, hosting, firstReply, conclude);
    }
}
