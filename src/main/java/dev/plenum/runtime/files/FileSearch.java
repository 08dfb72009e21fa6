package dev.plenum.runtime.files;

import dev.plenum.core.Wording;
import dev.plenum.knowledge.Passage;
import dev.plenum.knowledge.search.Hit;
import dev.plenum.runtime.telemetry.Spans;
import dev.plenum.runtime.tools.Tool;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** Searches and reads the documents of one turn that are too long to show whole. */
record FileSearch(List<OpenedFiles.Text> documents) {
    private static final int HITS = 5;
    private static final int READ_AT_ONCE = 12;
    private static final int LONGEST_QUERY = 2000;

    List<Tool> tools() {
        if (documents.isEmpty()) {
            return List.of();
        }
        Tool.Action search = (invocation, arguments, deadline) -> Tool.Result.of(
                StringUtils.defaultIfEmpty(find(Tool.text(arguments, "query"), HITS), Wording.of("search.nothing")));
        Tool.Action read =
                (invocation, arguments, deadline) -> read(Tool.text(arguments, "name"), Tool.text(arguments, "from"));
        return List.of(Tool.builtIn("search_files", search, "query"), Tool.builtIn("read_file", read, "name", "from"));
    }

    /** A line for each passage, best first. */
    String find(String query, int most) {
        return most == 0
                ? ""
                : Spans.search(
                        "files",
                        query,
                        () -> documents.stream()
                                .flatMap(document ->
                                        document.index().search(StringUtils.left(query, LONGEST_QUERY), HITS).stream())
                                .sorted(Comparator.comparingDouble(Hit::score).reversed())
                                .limit(Math.min(most, HITS))
                                .map(hit -> line(hit.passage()))
                                .collect(Collectors.joining("\n")));
    }

    private Tool.Result read(String name, String from) {
        long first = NumberUtils.toInt(from);
        return documents.stream()
                .filter(document -> first > 0 && document.name().equalsIgnoreCase(name))
                .findFirst()
                .map(document ->
                        Tool.Result.of(Wording.of("read_file.extent", document.name(), document.passages()) + "\n"
                                + LongStream.range(first, first + READ_AT_ONCE)
                                        .boxed()
                                        .flatMap(id -> document.index().passage(id).stream())
                                        .map(FileSearch::line)
                                        .collect(Collectors.joining("\n"))))
                .orElseGet(() -> Tool.Result.failure(Wording.of(
                        "read_file.unknown",
                        documents.stream().map(OpenedFiles.Text::name).collect(Collectors.joining(", ")))));
    }

    /** With no number in square brackets, which is how an agent cites its own documents. */
    private static String line(Passage passage) {
        return passage.place() + ", passage " + passage.id() + ": " + StringUtils.normalizeSpace(passage.text());
    }
}
