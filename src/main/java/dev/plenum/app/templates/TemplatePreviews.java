package dev.plenum.app.templates;

import dev.plenum.app.AgentLookup;
import dev.plenum.core.ChannelId;
import dev.plenum.core.Refusal;
import dev.plenum.core.TextChecks;
import dev.plenum.core.Texts;
import dev.plenum.history.replay.PreviewScenes;
import dev.plenum.history.replay.PreviewScenes.RealScene;
import dev.plenum.identity.Caller;
import dev.plenum.prompt.Preview;
import dev.plenum.prompt.Previews;
import dev.plenum.team.Agent;
import dev.plenum.team.Channel;
import dev.plenum.template.TemplateKey;
import dev.plenum.template.fields.Cast;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Tries drafts of an agent's templates. Of a real conversation, a draft gets only what that agent may see. */
@ApplicationScoped
public class TemplatePreviews {
    private static final int RECENT = 10;
    private static final int EXCERPT = 80;

    /** @param excerpt the start of the first message that the agent sees */
    public record PreviewSource(UUID id, ChannelId channel, String excerpt, Instant createdAt) {}

    private final AgentLookup lookup;
    private final Previews previews;
    private final PreviewScenes previewScenes;
    private final KnownFields known;

    TemplatePreviews(AgentLookup lookup, Previews previews, PreviewScenes previewScenes, KnownFields known) {
        this.lookup = lookup;
        this.previews = previews;
        this.previewScenes = previewScenes;
        this.known = known;
    }

    /**
     * @param conversation null for the sample
     * @param fields replace the conversation's values
     */
    public Preview preview(
            Caller caller,
            String agentName,
            String keyName,
            String content,
            @Nullable UUID conversation,
            Map<String, Object> fields) {
        Agent agent = lookup.agent(agentName);
        TemplateKey key = TemplateAccess.permittedKey(caller, agent, keyName);
        String draft = TextChecks.storable("content", content);
        if (conversation == null) {
            return previews.onSample(key, draft, castOf(key, agent), fields);
        }
        RealScene real = previewScenes
                .of(agent, conversation)
                .orElseThrow(() -> Refusal.forbidden(agent.name() + " sees nothing of this conversation. Pick one in"
                        + " which it took a turn, in a channel that it is still in."));
        return previews.onConversation(
                key, draft, real.scene(), real.seen(), known.of(key, agent, real.channel(), real.seen()), fields);
    }

    private Cast castOf(TemplateKey key, Agent agent) {
        Channel channel = previewScenes.firstChannelOf(agent).orElse(null);
        Map<String, Object> real = new HashMap<>(known.of(key, agent, channel, List.of()));
        real.put("IsHosted", agent.model() != null);
        real.put("CanAnswer", agent.canAnswer());
        if (channel == null) {
            return new Cast(agent.profile(), List.of(), real);
        }
        real.put("ChannelName", channel.name());
        real.put("ChannelDescription", channel.description());
        real.put("CanWait", !channel.timing().humanWait().isZero());
        return new Cast(
                agent.profile(), channel.agents().stream().map(Agent::profile).toList(), real);
    }

    public String asFreeMarker(Caller caller, String agentName, String keyName, String content) {
        TemplateKey key = TemplateAccess.permittedKey(caller, lookup.agent(agentName), keyName);
        return previews.asFreeMarker(key, TextChecks.storable("content", content));
    }

    /** The agent's latest conversations. */
    public List<PreviewSource> sources(Caller caller, String agentName, String keyName) {
        Agent agent = lookup.agent(agentName);
        TemplateAccess.permittedKey(caller, agent, keyName);
        return previewScenes.recent(agent, RECENT).stream()
                .map(real -> new PreviewSource(
                        real.scene().conversationId(),
                        real.channel().id(),
                        Texts.cut(StringUtils.normalizeSpace(real.first().text()), EXCERPT),
                        real.first().createdAt()))
                .toList();
    }
}
