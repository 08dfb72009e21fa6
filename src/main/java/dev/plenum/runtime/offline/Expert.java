package dev.plenum.runtime.offline;

import dev.plenum.core.Wording;
import dev.plenum.knowledge.Library;
import dev.plenum.knowledge.Passage;
import dev.plenum.knowledge.SourceLinks;
import dev.plenum.knowledge.search.Hit;
import dev.plenum.knowledge.search.Index;
import dev.plenum.runtime.Call;
import dev.plenum.runtime.telemetry.Spans;
import dev.plenum.template.fields.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Quotes the passages of an expert's or clone's documents that best match what it was last asked. */
final class Expert {
    private static final int MOST_QUOTED = 2;
    private static final double SHARE_OF_BEST = 0.6;

    private final Library library;

    Expert(Library library) {
        this.library = library;
    }

    String reply(Call call) {
        Index index = library.of(call.agent().name()).in(call.channel());
        String question = question(call);
        List<Hit> hits = Spans.search("documents", question, () -> index.search(question, MOST_QUOTED));
        if (hits.isEmpty()) {
            call.noteGap();
            return Disclosure.before(List.of(Wording.of(index.isEmpty() ? "found.no-documents" : "found.none")));
        }
        List<String> paragraphs = new ArrayList<>(List.of(Wording.of("found")));
        hits.stream()
                .filter(hit -> hit.score() >= hits.get(0).score() * SHARE_OF_BEST)
                .forEach(hit -> {
                    call.noteSource(hit.passage());
                    paragraphs.add(quote(hit.passage()));
                });
        return Disclosure.before(paragraphs);
    }

    private static String question(Call call) {
        return call.seen().stream()
                .filter(message -> !message.author().is(call.agent().name()))
                .reduce((earlier, later) -> later)
                // An offline facilitator's own words around the request would match passages too.
                .map(message -> Disclosure.starts(message)
                        ? String.join("\n", Quotes.in(message))
                        : withoutNames(message.text(), call))
                .orElse("");
    }

    private static String withoutNames(String text, Call call) {
        String words = text.toLowerCase(Locale.ROOT);
        for (Profile agent : call.scene().agents()) {
            words = words.replace(agent.name().value(), " ");
        }
        return words;
    }

    private static String quote(Passage passage) {
        String file = SourceLinks.linked(Quotes.inline(passage.source()), passage);
        String source = passage.verified() != null
                ? Wording.of("source", passage.place())
                : Wording.of(passage.heading().isEmpty() ? "source" : "source.section", file, passage.heading());
        return Quotes.block(LineWraps.joined(passage.text()) + "\n\n" + source);
    }
}
