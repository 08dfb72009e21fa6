package dev.plenum.team.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plenum.core.Refusal;
import dev.plenum.team.edit.AgentChange;
import dev.plenum.team.edit.EditContext;
import dev.plenum.team.edit.EditableTeam;
import dev.plenum.team.edit.Findings;
import dev.plenum.team.edit.TeamChange;
import dev.plenum.team.file.yaml.Remarks;
import dev.plenum.team.file.yaml.YamlReader;
import dev.plenum.team.file.yaml.YamlValue;
import dev.plenum.team.settings.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** A team file that has been read, and is applied once. A refusal lists every problem, one a line. */
public final class TeamFile {
    private final String text;
    private final Remarks remarks;
    private final YamlValue root;
    private final TeamChange change;
    private Refusal.Kind refusal = Refusal.Kind.INVALID;

    private TeamFile(byte[] bytes, IntFunction<String> place, FileEnvironment fileEnvironment, Limits limits) {
        if (bytes.length > limits.teamFile()) {
            throw new Refusal(
                    Refusal.Kind.TOO_LARGE,
                    place.apply(1) + "The team file is over the limit of " + limits.teamFile()
                            + " bytes (plenum.limits.team-file).");
        }
        text = TextFiles.decode(bytes)
                .orElseThrow(() -> Refusal.invalid(place.apply(1) + "This " + TextFiles.NOT_TEXT));
        remarks = new Remarks(place);
        try {
            root = YamlReader.read(text, limits.teamFile(), limits.teamFileDepth(), remarks);
            change = new TeamFileReader(fileEnvironment).read(root);
        } catch (Remarks.Unreadable e) {
            throw Refusal.invalid(String.join("\n", remarks.problems()));
        }
    }

    static TeamFile uploaded(byte[] bytes, Limits limits) {
        return new TeamFile(bytes, line -> "line " + line + ": ", FileEnvironment.NONE, limits);
    }

    /** From a form or a JSON body, whose sender knows of no lines. */
    public static TeamFile ofFields(Map<String, Object> document, Limits limits) {
        DumperOptions options = new DumperOptions();
        options.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
        options.setDefaultScalarStyle(DumperOptions.ScalarStyle.DOUBLE_QUOTED);
        return new TeamFile(new Yaml(options).dump(document).getBytes(UTF_8), line -> "", FileEnvironment.NONE, limits);
    }

    public static TeamFile onDisk(Path file, Map<String, String> environment, Limits limits) {
        return onDisk(file, environment, Optional.empty(), limits);
    }

    static TeamFile onDisk(Path file, Map<String, String> environment, Optional<String> standIn, Limits limits) {
        try (InputStream in = Files.newInputStream(file)) {
            Path folder = file.toAbsolutePath().resolveSibling("").toRealPath();
            FileEnvironment disk = new ServerDisk(folder, environment, limits.knowledge(), standIn);
            return new TeamFile(in.readNBytes(limits.teamFile() + 1), line -> file + ":" + line + ": ", disk, limits);
        } catch (IOException e) {
            throw Refusal.invalid(file + ": " + whyUnreadable(file));
        }
    }

    private static String whyUnreadable(Path file) {
        if (Files.isDirectory(file)) {
            return "This is a folder. Name the team file in it.";
        }
        return Files.exists(file)
                ? "The team file cannot be read. Check its permissions."
                : "There is no such team file. Check the path.";
    }

    String text() {
        return text;
    }

    public TeamChange change() {
        return change;
    }

    /** Reports at the file's lines. */
    Findings findings() {
        return new Findings(finding -> {
            YamlValue value = root.locate(finding.path());
            if (finding.severity() == Findings.Severity.FORBIDDEN) {
                refusal = Refusal.Kind.FORBIDDEN;
            }
            if (finding.severity() == Findings.Severity.WARNING) {
                value.warning(finding.text());
            } else {
                value.problem(finding.line(), finding.text());
            }
        });
    }

    AgentChange skipTemplates(AgentChange agent) {
        findings()
                .at("agents")
                .at(agent.name())
                .at("templates")
                .warning("Not applied: the agent now belongs to someone else, who alone sets them.");
        return agent.withoutTemplates();
    }

    /** Applies this file's change, or a part of it. After a refusal the team must be thrown away. */
    public void apply(TeamChange part, EditableTeam team, String caller, EditContext checks) {
        try {
            part.applyTo(team, caller, checks, findings());
        } catch (Remarks.Unreadable e) {
            throw new Refusal(refusal, String.join("\n", remarks.problems()));
        }
        if (!remarks.problems().isEmpty()) {
            throw new Refusal(refusal, String.join("\n", remarks.problems()));
        }
    }

    public List<String> warnings() {
        return remarks.warnings();
    }
}
