package dev.plenum.engine;

import dev.plenum.conversation.Message;
import dev.plenum.prompt.Cue;
import java.util.List;

/** A {@link Basis} with everything looked up, so that the prompt can be rendered after the transaction has ended. */
record Briefing(Basis basis, List<Message> transcript, Cue cue) {}
