package dev.plenum.app.admin;

import dev.plenum.app.AgentLookup;
import dev.plenum.app.Differences;
import dev.plenum.app.EntryForm;
import dev.plenum.app.Saved;
import dev.plenum.app.agents.AgentChanges;
import dev.plenum.core.EnsName;
import dev.plenum.core.Page;
import dev.plenum.core.Paging;
import dev.plenum.core.Refusal;
import dev.plenum.core.Role;
import dev.plenum.core.Wording;
import dev.plenum.identity.AuditLog;
import dev.plenum.identity.AuditLog.Action;
import dev.plenum.identity.Caller;
import dev.plenum.platform.http.CallFailed;
import dev.plenum.runtime.Probes;
import dev.plenum.team.ListedModel;
import dev.plenum.team.Model;
import dev.plenum.team.ModelCatalog;
import dev.plenum.team.Team;
import dev.plenum.team.TeamDirectory;
import dev.plenum.team.edit.TeamEntries;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Models, which are for operators alone. */
@ApplicationScoped
public class ModelAccess {
    private static final List<String> FIELDS = List.of(
            "provider",
            "model",
            "base_url",
            "api_key",
            "headers",
            "temperature",
            "context_tokens",
            "tool_calls",
            "price",
            "api",
            "max_output_tokens",
            "reasoning");

    private final TeamDirectory directory;
    private final AgentLookup lookup;
    private final TeamEntries entries;
    private final Probes probes;
    private final ModelCatalog catalog;
    private final AuditLog audit;
    private final AgentChanges agents;
    private final Clock clock;

    ModelAccess(
            TeamDirectory directory,
            AgentLookup lookup,
            TeamEntries entries,
            Probes probes,
            ModelCatalog catalog,
            AuditLog audit,
            AgentChanges agents,
            Clock clock) {
        this.agents = agents;
        this.directory = directory;
        this.lookup = lookup;
        this.entries = entries;
        this.probes = probes;
        this.catalog = catalog;
        this.audit = audit;
        this.clock = clock;
    }

    public Page<ModelView> list(Caller caller, Paging paging) {
        caller.requireOperator("read the models");
        Team team = directory.current();
        return paging.through(team.models().values().stream(), Model::name, Function.identity())
                .map(model -> ModelView.of(model, team));
    }

    @Transactional
    public Saved<ModelView> create(Caller caller, Map<String, @Nullable Object> body) {
        caller.requireOperator("add a model");
        EntryForm form = EntryForm.of(body, FIELDS, "name");
        String name = form.take("name");
        if (find(lookup.teamToChange(), name).isPresent()) {
            throw Refusal.conflict("There is already a model named " + name + ". Edit it, or choose another name.");
        }
        return save(caller, name, form, Action.MODEL_CREATED);
    }

    @Transactional
    public Saved<ModelView> change(Caller caller, String name, Map<String, @Nullable Object> body) {
        caller.requireOperator("change a model");
        return save(
                caller, named(lookup.teamToChange(), name).name(), EntryForm.of(body, FIELDS), Action.MODEL_CHANGED);
    }

    @Transactional
    public void remove(Caller caller, String name) {
        caller.requireOperator("remove a model");
        Model model = named(lookup.teamToChange(), name);
        entries.removeModel(model.name());
        audit.add(caller, Action.MODEL_REMOVED, model.name(), "");
    }

    /** The agents that answer offline. One that is read from a chain runs where its card says. */
    public List<EnsName> agentsWithNone(Caller caller) {
        caller.requireOperator("read the models");
        return AgentLookup.namesIn(
                directory.current(),
                agent -> agent.model() == null
                        && agent.endpoint() == null
                        && agent.role() != Role.HUMAN
                        && agent.onChain() == null);
    }

    /** All of them or none. */
    @Transactional
    public Saved<ModelView> giveToAgentsWithNone(Caller caller, String name) {
        caller.requireOperator("choose agents' models");
        Model model = named(lookup.teamToChange(), name);
        List<String> warnings = agentsWithNone(caller).stream()
                .flatMap(agent -> agents
                        .change(caller, agent.value(), Map.<String, @Nullable Object>of("model", model.name()))
                        .warnings()
                        .stream())
                .distinct()
                .toList();
        return new Saved<>(ModelView.of(model, directory.current()), warnings);
    }

    /** Spends a few tokens. */
    public Probes.Result test(Caller caller, String name) {
        caller.requireOperator("test a model");
        Team team = directory.current();
        return probes.of(named(team, name), team);
    }

    /** What a provider lists and has not shut down: chat models first, by name. */
    public List<ListedModel> served(Caller caller, Map<String, @Nullable Object> body) {
        caller.requireOperator("list a provider's models");
        EntryForm form = EntryForm.of(body, List.of("name", "provider", "base_url", "api_key", "headers"));
        Optional<Model> stored = body.containsKey("name")
                ? Optional.of(named(directory.current(), form.take("name")))
                : Optional.empty();
        // A model needs a name at its provider, which is what the caller has yet to choose.
        form.fields().put("model", "any");
        LocalDate today = LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC);
        try {
            return catalog.listAt(entries.previewModel(stored, form.fields(), caller.name())).stream()
                    .filter(listed -> listed.lastsBeyond(today))
                    .sorted(Comparator.comparing((ListedModel listed) -> !listed.chat())
                            .thenComparing(ListedModel::model))
                    .toList();
        } catch (CallFailed e) {
            throw Refusal.invalid("The provider gave no list: %s. %s"
                    .formatted(
                            Wording.of("cause." + e.failure().cause()),
                            e.failure().detail())
                    .strip());
        }
    }

    private Saved<ModelView> save(Caller caller, String name, EntryForm form, Action action) {
        long before = lookup.revision();
        Team formerTeam = directory.current();
        List<String> warnings = entries.saveModel(name, form.fields(), caller.name());
        Team team = directory.current();
        Model model = named(team, name);
        if (lookup.revision() != before) {
            audit.add(
                    caller,
                    action,
                    model.name(),
                    find(formerTeam, name)
                            .map(old -> differences(old, formerTeam, model, team))
                            .orElseGet(form::keys));
        }
        return new Saved<>(ModelView.of(model, team), warnings);
    }

    private static String differences(Model before, Team formerTeam, Model after, Team team) {
        return Differences.between(ModelView.of(before, formerTeam), ModelView.of(after, team))
                .andSecret("base_url", before.baseUrl(), after.baseUrl())
                .andSecret("api_key", before.apiKey(), after.apiKey())
                .andSecret("headers", before.headers(), after.headers())
                .inWords();
    }

    private static Model named(Team team, String name) {
        return find(team, name).orElseThrow(() -> Refusal.notFound("No model is named " + name + "."));
    }

    private static Optional<Model> find(Team team, String name) {
        return team.models().values().stream()
                .filter(model -> model.name().equalsIgnoreCase(name))
                .findFirst();
    }
}
