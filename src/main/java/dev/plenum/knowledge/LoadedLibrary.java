package dev.plenum.knowledge;

import dev.plenum.core.EnsName;
import dev.plenum.core.Failure;
import dev.plenum.core.Refusal;
import dev.plenum.knowledge.read.DocumentReader;
import dev.plenum.knowledge.search.AgentIndex;
import dev.plenum.knowledge.search.Embedder;
import dev.plenum.knowledge.search.Index;
import dev.plenum.knowledge.search.LocalEmbedder;
import dev.plenum.knowledge.sources.SourceFiles;
import dev.plenum.platform.http.CallFailed;
import dev.plenum.platform.http.Outbound;
import dev.plenum.team.Agent;
import dev.plenum.team.Answering;
import dev.plenum.team.Document;
import dev.plenum.team.file.LoadedTeam;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A team file's documents, indexed in memory when an agent first needs them. */
public final class LoadedLibrary implements Library {
    private static final int BATCH = 32;

    private final LoadedTeam team;
    private final Embedder.Providers providers;
    private final SourceFiles sources;
    private final Map<EnsName, Indexed> byWords = new ConcurrentHashMap<>();
    private final Map<EnsName, Indexed> byMeaning = new ConcurrentHashMap<>();
    private volatile Map<EnsName, List<Passage>> verified = Map.of();

    /** The documents are indexed once, and the verified answers whenever they change. */
    private static final class Indexed {
        private final Index index = new Index();
        private final Function<List<Passage>, List<Index.Entry>> entries;
        private final int passages;
        private List<Passage> held = List.of();

        Indexed(List<Passage> documents, Function<List<Passage>, List<Index.Entry>> entries) {
            this.entries = entries;
            this.passages = documents.size();
            index.put(0, entries.apply(documents));
            index.refresh();
        }

        synchronized Index with(List<Passage> answers) {
            if (!answers.equals(held)) {
                index.put(
                        1,
                        entries.apply(IntStream.range(0, answers.size())
                                .mapToObj(i -> answers.get(i).numbered(passages + 1L + i))
                                .toList()));
                index.refresh();
                held = answers;
            }
            return index;
        }
    }

    public LoadedLibrary(LoadedTeam team, Embedder.Providers providers, Outbound outbound) {
        this.sources = new SourceFiles(outbound, team.limits());
        this.team = team;
        this.providers = providers;
    }

    /** They take the place of those that were given before. */
    public void useVerifiedAnswers(Map<EnsName, List<Passage>> answers) {
        verified = answers;
    }

    @Override
    public Index of(EnsName agent) {
        return byWords.computeIfAbsent(
                        agent,
                        name -> new Indexed(
                                passages(name),
                                all -> all.stream()
                                        .map(passage -> new Index.Entry(passage, null))
                                        .toList()))
                .with(verified.getOrDefault(agent, List.of()));
    }

    @Override
    public AgentIndex indexOf(Agent agent) {
        Embedder embedder = agent.abilities()
                .answering()
                .modelFor(Answering.Stage.EMBEDDINGS, team.team())
                .map(providers::of)
                .orElseGet(LocalEmbedder::new);
        return new AgentIndex(
                byMeaning
                        .computeIfAbsent(
                                agent.name(), name -> new Indexed(passages(name), all -> embedded(all, embedder)))
                        .with(verified.getOrDefault(agent.name(), List.of())),
                question -> Optional.of(orFail(() -> embedder.embedQuestion(question))));
    }

    private static List<Index.Entry> embedded(List<Passage> passages, Embedder embedder) {
        List<Index.Entry> entries = new ArrayList<>();
        for (int from = 0; from < passages.size(); from += BATCH) {
            List<Passage> batch = passages.subList(from, Math.min(from + BATCH, passages.size()));
            for (float[] vector : orFail(
                    () -> embedder.embed(batch.stream().map(Passage::searchable).toList()))) {
                entries.add(new Index.Entry(passages.get(entries.size()), vector));
            }
        }
        return entries;
    }

    /** The turn fails with its embedder: a test should not quietly search by keyword alone. */
    private static <T> T orFail(Supplier<T> embedding) {
        try {
            return embedding.get();
        } catch (Refusal failed) {
            throw new CallFailed(Failure.Cause.MISCONFIGURED, failed.getMessage());
        }
    }

    private List<Passage> passages(EnsName agent) {
        List<Passage> all = new ArrayList<>();
        for (Document document : documentsOf(agent)) {
            for (Passage one : read(document)) {
                all.add(one.numbered(all.size() + 1L));
            }
        }
        return all;
    }

    /** There is no last good copy to go on with, so the turn fails with its source. */
    private List<Document> documentsOf(EnsName agent) {
        List<Document> all = new ArrayList<>(team.documentsOf(agent));
        team.sourcesOf(agent).forEach((name, source) -> {
            try {
                all.addAll(sources.all(name, source));
            } catch (Refusal failed) {
                throw new CallFailed(
                        Failure.Cause.MISCONFIGURED, "The source " + name + " failed. " + failed.getMessage());
            }
        });
        return all;
    }

    /** As in the service, a document that cannot be read keeps no other from being searched. */
    private static List<Passage> read(Document document) {
        try {
            return DocumentReader.read(document);
        } catch (Refusal unreadable) {
            return List.of();
        }
    }
}
