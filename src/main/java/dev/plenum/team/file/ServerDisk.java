package dev.plenum.team.file;

import dev.plenum.team.Document;
import dev.plenum.team.edit.Documents;
import dev.plenum.team.file.yaml.YamlValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The surroundings of a team file on the server: the environment, and the file's own folder.
 *
 * @param folder with every link resolved
 * @param maxBytes of one document
 * @param standIn as {@link FileEnvironment#standIn} gives it
 */
record ServerDisk(Path folder, Map<String, String> environment, int maxBytes, Optional<String> standIn)
        implements FileEnvironment {

    @Override
    public Optional<String> variable(String name, YamlValue at) {
        Optional<String> value = Optional.ofNullable(environment.get(name)).filter(text -> !text.isBlank());
        if (value.isEmpty()) {
            at.reject("The environment variable " + name + " is not set. Set it, or remove this key.");
        }
        return value.map(String::strip);
    }

    @Override
    public boolean mayRunPrograms(YamlValue at) {
        return true;
    }

    @Override
    public Optional<List<Document>> documents(YamlValue paths) {
        FoundDocuments found = new FoundDocuments();
        paths.items().forEach(item -> item.text().ifPresent(path -> found.add(path, item)));
        return Optional.of(List.copyOf(found.documents.values()));
    }

    @Override
    public Optional<Path> rootOf(String subfolder, YamlValue at) {
        try {
            Path path = folder.resolve(subfolder).normalize();
            if (!path.startsWith(folder)
                    || (Files.exists(path) && !path.toRealPath().startsWith(folder))) {
                at.reject(outside(subfolder));
            } else if (!Files.isDirectory(path)) {
                // A volume that is not mounted must not keep the service from starting with its last copy.
                at.warning("There is no folder \"%.200s\" in the team file's folder.".formatted(subfolder));
            }
        } catch (IOException | InvalidPathException e) {
            at.reject("Could not read \"%.200s\". Check its name, links and permissions.".formatted(subfolder));
        }
        return Optional.of(folder);
    }

    /** One agent's documents, as they are found. */
    private final class FoundDocuments {
        final Map<String, Document> documents = new TreeMap<>();
        final Set<Path> seen = new HashSet<>();

        void add(String typed, YamlValue at) {
            try {
                Path path = folder.resolve(typed.replace('\\', '/')).normalize();
                if (!path.startsWith(folder)) {
                    at.reject(outside(typed));
                } else if (typed.isEmpty() || !Files.exists(path)) {
                    at.reject("There is no file or folder \"%.200s\" in the team file's folder.".formatted(typed));
                } else {
                    visit(path, true, at);
                }
            } catch (IOException | InvalidPathException e) {
                at.reject("Could not read \"%.200s\". Check its name, links and permissions.".formatted(typed));
            }
        }

        private void visit(Path path, boolean named, YamlValue at) throws IOException {
            String shown = folder.relativize(path).toString().replace('\\', '/');
            Path real = path.toRealPath();
            if (!real.startsWith(folder)) {
                at.reject(outside(shown));
            } else if (Files.isDirectory(real)) {
                for (Path child : seen.add(real) ? visibleIn(path) : List.<Path>of()) {
                    visit(child, false, at);
                }
            } else if (!Files.isRegularFile(real) || !(named || Document.hasKnownEnding(shown))) {
                at.warning(
                        "Skipped " + shown
                                + ": only Markdown, text, HTML, CSV, PDF, DOCX, XLSX, XLS and PPTX files are read from a folder.");
            } else if (seen.add(real)) {
                read(real, shown, at);
            }
        }

        private void read(Path file, String shown, YamlValue at) throws IOException {
            if (Files.size(file) > maxBytes) {
                at.warning(shown + ": " + Documents.tooLarge(maxBytes));
                documents.put(shown, Document.refused(shown, Documents.tooLarge(maxBytes)));
            } else {
                documents.put(shown, Document.onDisk(shown, file));
            }
        }
    }

    private static List<Path> visibleIn(Path directory) throws IOException {
        try (Stream<Path> children = Files.list(directory)) {
            return children.filter(child -> !child.getFileName().toString().startsWith("."))
                    .sorted()
                    .toList();
        }
    }

    private static String outside(String path) {
        return "\"%.200s\" leads outside the team file's folder. Copy the documents into it.".formatted(path);
    }
}
