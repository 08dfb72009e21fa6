package dev.plenum.team.file;

import dev.plenum.core.ChannelId;
import dev.plenum.core.EnsName;
import dev.plenum.core.Failure;
import dev.plenum.platform.secrets.Vault;
import dev.plenum.prompt.Previews;
import dev.plenum.team.Agent;
import dev.plenum.team.Channel;
import dev.plenum.team.Document;
import dev.plenum.team.ListedModel;
import dev.plenum.team.Model;
import dev.plenum.team.ModelCatalog;
import dev.plenum.team.edit.EditContext;
import dev.plenum.team.edit.EditableTeam;
import dev.plenum.team.edit.TeamBeans;
import dev.plenum.team.example.ExampleTeam;
import dev.plenum.team.example.FoundModel;
import dev.plenum.team.example.ModelFinder;
import dev.plenum.team.settings.Limits;
import dev.plenum.team.settings.SettingValues;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** An operator's folder and environment, and a team in memory to apply files to. */
public final class Desk {
    static final Limits LIMITS = limitsWith(Map.of());

    private static final EditContext CHECKS =
            new EditContext(LIMITS, new Previews(TeamBeans.renderer(LIMITS)), Set.of("admin", "dana")::contains);
    static final LocalDate TODAY = LocalDate.parse("2027-01-01");
    public static final Digests DIGESTS = new Digests(new Vault("k".repeat(32)));

    public final Map<String, String> environment = new HashMap<>();
    final Path file;
    public EditableTeam team = new EditableTeam(SettingValues.NONE);

    public Desk(Path folder) {
        file = folder.resolve("team.yaml");
    }

    public static Limits limitsWith(Map<String, String> environment) {
        return TeamFileCheck.config(environment).getConfigMapping(Limits.class);
    }

    public void write(String path, String text) {
        Path target = file.resolveSibling(path).normalize();
        try {
            Files.createDirectories(target.getParent());
            Files.writeString(target, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The problems that a check finds, each starting with its line. */
    List<String> problemsIn(String yaml) {
        write("team.yaml", yaml);
        return TeamFileCheck.of(file, environment).problems().stream()
                .map(problem -> problem.replace(file + ":", ""))
                .toList();
    }

    public List<String> upload(String yaml) {
        return upload(yaml.getBytes(StandardCharsets.UTF_8));
    }

    List<String> upload(byte[] yaml) {
        EditableTeam next = team.copy();
        TeamFile uploaded = TeamFile.uploaded(yaml, LIMITS);
        uploaded.apply(uploaded.change(), next, "admin", CHECKS);
        team = next;
        return uploaded.warnings();
    }

    public List<String> startWith(String yaml) {
        write("team.yaml", yaml);
        EditableTeam next = team.copy();
        TeamFile onDisk = TeamFile.onDisk(file, environment, LIMITS);
        new StartFile(onDisk, CHECKS, DIGESTS).applyTo(next);
        team = next;
        return onDisk.warnings();
    }

    /** With providers that list one model each, and take any key. */
    public Optional<FoundModel> startWithNoFile() {
        return startWithNoFile(Optional.empty(), new ModelCatalog() {
            @Override
            public List<ListedModel> listAt(Model model) {
                return List.of(new ListedModel("listed", true, true, null, false, null));
            }

            @Override
            public Optional<Failure> failureOf(Model model) {
                return Optional.empty();
            }
        });
    }

    public Optional<FoundModel> startWithNoFile(Optional<String> named, ModelCatalog catalog) {
        ExampleTeam example = new ExampleTeam(CHECKS, DIGESTS);
        if (!example.followsEnvironment(team)) {
            return Optional.empty();
        }
        Optional<FoundModel> found = new ModelFinder(environment, named, catalog, TODAY)
                .find(Optional.ofNullable(team.models.get(FoundModel.NAME)));
        example.applyTo(team, found);
        return found;
    }

    public Agent agent(String name) {
        return team.resolve(0).agent(new EnsName(name)).orElseThrow();
    }

    Channel channel(String id) {
        return team.resolve(0).channel(new ChannelId(id)).orElseThrow();
    }

    public Model model(String name) {
        return team.models.get(name);
    }

    public List<Document> newDocuments(String agent) {
        return team.newDocuments.get(new EnsName(agent));
    }
}
