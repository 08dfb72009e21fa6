package dev.plenum.team.edit;

import dev.plenum.team.DocumentSource;
import dev.plenum.team.Secret;
import dev.plenum.team.file.EntryFields;
import dev.plenum.team.file.FileEnvironment;
import dev.plenum.team.file.yaml.YamlValue;
import dev.plenum.team.settings.SettingKind;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Defines a document source anew. Only a token that it leaves out is kept, while the address is the same.
 *
 * @param root for a folder that a file on the server's disk names: the file's own folder
 */
public record SourceChange(
        DocumentSource.Kind kind,
        String address,
        Optional<Path> root,
        Map<String, String> options,
        Edit<Secret> token) {
    public static final String KEYS = "folder git url sitemap branch path link username token every";
    private static final Duration SHORTEST_INTERVAL = Duration.ofMinutes(1);

    public static Optional<SourceChange> read(YamlValue entry, FileEnvironment fileEnvironment) {
        EntryFields fields = new EntryFields(entry, fileEnvironment, KEYS);
        List<DocumentSource.Kind> kinds = Stream.of(DocumentSource.Kind.values())
                .filter(kind -> fields.value(kind.toString())
                        .flatMap(YamlValue::text)
                        .filter(text -> !text.isEmpty())
                        .isPresent())
                .toList();
        if (kinds.size() != 1) {
            entry.reject("A source needs exactly one of folder, git, url and sitemap.");
            return Optional.empty();
        }
        DocumentSource.Kind kind = kinds.get(0);
        boolean isFolder = kind == DocumentSource.Kind.FOLDER;
        List<String> unused = switch (kind) {
            case FOLDER -> List.of("branch", "path", "username", "token");
            case GIT -> List.of();
            case URL -> List.of("branch", "path");
            case SITEMAP -> List.of("branch", "path", "link");
        };
        unused.forEach(key -> fields.value(key)
                .ifPresent(value -> value.reject("A " + kind + " source has no use for this. Leave it out.")));
        Map<String, String> options = new TreeMap<>();
        Stream.of("branch", "path", "link", "username", "every")
                .forEach(key -> fields.text(key).value().ifPresent(text -> options.put(key, text)));
        Edit<Secret> token = fields.secret("token");
        return (isFolder
                        ? fields.text("folder").value().map(SourceChange::tidy)
                        : fields.expanded(kind.toString()).value())
                .map(address -> new SourceChange(
                        kind,
                        address,
                        fields.value("folder")
                                .filter(value -> isFolder)
                                .flatMap(value -> fileEnvironment.rootOf(address, value)),
                        options,
                        token));
    }

    DocumentSource over(Optional<DocumentSource> stored, Findings findings) {
        Optional<DocumentSource> same =
                stored.filter(old -> old.kind() == kind && old.address().equals(address));
        Optional<String> folder = root.map(Path::toString).or(() -> same.map(DocumentSource::root));
        if (kind != DocumentSource.Kind.FOLDER) {
            checkUrl(findings.at(kind));
        } else if (folder.isEmpty()) {
            findings.at(kind).problem("A new folder can be named only in a team file on the server's disk.");
        }
        checkLink(findings.at("link"));
        Optional<Secret> secret = token.map(given -> ConnectionChecks.key(given, findings.at("token")))
                .over(same.map(DocumentSource::token));
        if (secret.isEmpty() && options.containsKey("username")) {
            findings.at("username").problem("Give its password as token.");
        }
        return new DocumentSource(
                kind,
                address,
                folder.orElse(""),
                option("branch"),
                tidy(option("path")),
                option("link"),
                option("username"),
                secret.orElse(null),
                every(findings.at("every")));
    }

    private void checkUrl(Findings findings) {
        if (address.matches("(?i)https?://[^/]*@.*")) {
            findings.problem("A URL cannot hold a user name or password. Give them as username and token.");
        } else if (!address.matches("(?i)https?://.*")) {
            findings.problem("Expected an http or https URL, such as https://example.com/handbook"
                    + (kind == DocumentSource.Kind.GIT ? ".git. SSH is not supported." : "."));
        } else {
            ConnectionChecks.url(address, findings);
        }
    }

    private void checkLink(Findings findings) {
        String link = option("link");
        if (link.isEmpty()) {
            return;
        }
        if (kind != DocumentSource.Kind.URL && !link.contains(DocumentSource.PATH)) {
            findings.problem("Put {path} where a file's path goes, as in https://example.com/docs/{path}.");
        }
        ConnectionChecks.url(link.replace(DocumentSource.PATH, "path"), findings);
    }

    private Duration every(Findings findings) {
        if (option("every").isEmpty()) {
            return DocumentSource.USUAL_INTERVAL;
        }
        Optional<Duration> every =
                SettingKind.duration(option("every")).filter(time -> time.compareTo(SHORTEST_INTERVAL) >= 0);
        if (every.isEmpty()) {
            findings.problem("Expected a time from a minute to a year, such as 15m, 1h or 1d.");
        }
        return every.orElse(DocumentSource.USUAL_INTERVAL);
    }

    private String option(String key) {
        return options.getOrDefault(key, "");
    }

    private static String tidy(String path) {
        return path.replace('\\', '/').replaceAll("^(\\./)+(?=.)|(?<=.)/+$", "");
    }
}
