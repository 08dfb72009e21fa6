package dev.plenum.runtime;

import dev.plenum.conversation.Cost;
import dev.plenum.conversation.EnsName;
import dev.plenum.prompt.TemplateKey;
import dev.plenum.prompt.Window;
import dev.plenum.team.Agent;
import dev.plenum.team.Team;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** The context of a call that belongs to no conversation. */
final class Alone implements Journal, Recollection, Colleagues {
    private final Map<String, Step> steps = new ConcurrentHashMap<>();

    @Override
    public Optional<Step> step(String key) {
        return Optional.ofNullable(steps.get(key));
    }

    @Override
    public void note(Step step) {
        steps.put(step.key(), step);
    }

    @Override
    public void save(List<Step> more, String progress) {
        more.forEach(this::note);
    }

    @Override
    public void charge(EnsName agent, Cost cost) {}

    @Override
    public void templateFailed(Agent agent, TemplateKey key, String problem) {}

    @Override
    public List<Session> sessions(String words) {
        return List.of();
    }

    @Override
    public boolean has(UUID session) {
        return false;
    }

    @Override
    public Map<UUID, Integer> threadsOf(UUID session) {
        return Map.of();
    }

    @Override
    public List<Window.Memory> messagesIn(Map<UUID, Integer> threads) {
        return List.of();
    }

    @Override
    public Optional<Summary> summary() {
        return Optional.empty();
    }

    @Override
    public void keep(Summary summary) {}

    @Override
    public boolean wantsSummary(int messages, int oldestLeft) {
        return false;
    }

    @Override
    public Team team() {
        return new Team(0, Map.of(), Map.of(), Map.of(), Map.of());
    }

    @Override
    public Verdict delegate(Step task, EnsName subAgent, int sameMessage) {
        return new NoTurnsLeft();
    }
}
