package dev.plenum.slack.connection;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plenum.core.Texts;
import dev.plenum.core.Wording;
import dev.plenum.slack.WebApi;
import dev.plenum.slack.commands.AgentControls;
import dev.plenum.slack.commands.Alias;
import dev.plenum.slack.commands.Shortcuts;
import dev.plenum.slack.commands.SlashCommand;
import java.net.URI;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The description of Plenum's Slack app, from which Slack creates it. */
public final class AppManifest {
    /** Set when Sign in with Slack is on. */
    public static final String SIGN_IN_PROPERTY = "plenum.oidc.slack-client-id";

    static final String EVENTS_PATH = "/slack/events";
    static final String JOIN_SCOPE = "channels:join";
    static final String GROUPS_SCOPE = "usergroups:read";
    static final String RATINGS_SCOPE = "reactions:read";
    static final List<String> DIRECT_SCOPES = List.of("im:history", "im:read");
    static final List<String> SCOPES = List.of(
            "channels:history",
            JOIN_SCOPE,
            "channels:read",
            "chat:write",
            "chat:write.customize",
            "commands",
            "files:read",
            "groups:history",
            "groups:read",
            "im:history",
            "im:read",
            RATINGS_SCOPE,
            "reactions:write",
            GROUPS_SCOPE,
            "users:read");

    private static final List<String> EVENTS = List.of(
            "app_home_opened",
            "app_uninstalled",
            "channel_archive",
            "channel_created",
            "channel_deleted",
            "channel_left",
            "file_deleted",
            "group_archive",
            "group_deleted",
            "group_left",
            "message.channels",
            "message.groups",
            "message.im",
            "reaction_added",
            "reaction_removed");
    /** Slack gives it to every app that has the agent view. */
    private static final String AGENT_SCOPE = "assistant:write";

    public enum Extra {
        /** The slash commands of the 6022 orchestrator. */
        ALIASES,
        /** Guests cannot use an app that has it. */
        AGENT_VIEW
    }

    private AppManifest() {}

    /**
     * @param publicUrl where Slack can reach Plenum; null for Socket Mode
     * @param signInAt where browsers reach Plenum; null without Sign in with Slack
     */
    public static String json(@Nullable URI publicUrl, @Nullable URI signInAt, Set<Extra> extras) {
        return tree(publicUrl, signInAt, extras).toPrettyString();
    }

    /** A page of Slack's that offers to create the app. */
    public static URI createLink(@Nullable URI publicUrl, @Nullable URI signInAt, Set<Extra> extras) {
        String manifest = Texts.percentEncoded(tree(publicUrl, signInAt, extras).toString());
        return URI.create("https://api.slack.com/apps?new_app=1&manifest_json=" + manifest);
    }

    /** Whether Slack sends events and browsers to such an address. */
    public static boolean accepts(URI address) {
        return "https".equals(address.getScheme());
    }

    public static boolean hasAgentView(WebApi api) {
        return api.scopes().filter(granted -> granted.contains(AGENT_SCOPE)).isPresent();
    }

    /** None if Slack has not said what the token may do. */
    static List<String> missingScopes(WebApi api) {
        List<String> granted = api.scopes().orElse(SCOPES);
        return SCOPES.stream().filter(scope -> !granted.contains(scope)).toList();
    }

    private static ObjectNode tree(@Nullable URI publicUrl, @Nullable URI signInAt, Set<Extra> extras) {
        ObjectNode manifest = JsonNodeFactory.instance.objectNode();
        manifest.putObject("display_information")
                .put("name", "Plenum")
                .put("description", "Teams of AI agents that work in Slack threads");
        ObjectNode features = manifest.putObject("features");
        features.putObject("bot_user").put("display_name", "plenum").put("always_online", true);
        features.putObject("app_home")
                .put("home_tab_enabled", true)
                .put("messages_tab_enabled", true)
                .put("messages_tab_read_only_enabled", false);
        ArrayNode commands = features.putArray("slash_commands");
        commands.addObject()
                .put("command", SlashCommand.NAME)
                .put("description", "Run the agents of this channel")
                .put("usage_hint", "add NAME | list | status | deliberate QUESTION | help")
                .put("should_escape", true);
        for (Alias alias : extras.contains(Extra.ALIASES) ? List.of(Alias.values()) : List.<Alias>of()) {
            ObjectNode command = commands.addObject()
                    .put("command", alias.command())
                    .put("description", "The same as " + SlashCommand.NAME + " " + alias.subcommand)
                    .put("should_escape", true);
            if (!alias.usage.isEmpty()) {
                command.put("usage_hint", alias.usage);
            }
        }
        for (Shortcuts.Shortcut shortcut : Shortcuts.Shortcut.values()) {
            features.withArray("shortcuts")
                    .addObject()
                    .put("type", "message")
                    .put("callback_id", shortcut.id())
                    .put("name", Wording.of("shortcut." + shortcut.id()))
                    .put("description", Wording.of("shortcut." + shortcut.id() + ".description"));
        }

        ObjectNode oauth = manifest.putObject("oauth_config");
        // Signing in asks for its own scopes. Slack refuses them in one flow with the bot's, as installing would be.
        SCOPES.forEach(oauth.putObject("scopes").putArray("bot")::add);
        if (signInAt != null && accepts(signInAt)) {
            oauth.putArray("redirect_urls").add(under(signInAt, "/sign-in/slack"));
        }

        ObjectNode settings = manifest.putObject("settings");
        ObjectNode subscriptions = settings.putObject("event_subscriptions");
        ObjectNode interactivity = settings.putObject("interactivity").put("is_enabled", true);
        if (publicUrl != null) {
            String url = under(publicUrl, EVENTS_PATH);
            subscriptions.put("request_url", url);
            interactivity.put("request_url", url);
            commands.forEach(command -> ((ObjectNode) command).put("url", url));
        }
        EVENTS.forEach(subscriptions.putArray("bot_events")::add);
        settings.put("socket_mode_enabled", publicUrl == null)
                .put("org_deploy_enabled", false)
                .put("token_rotation_enabled", false);
        if (extras.contains(Extra.AGENT_VIEW)) {
            features.putObject("agent_view").put("agent_description", Wording.of("agent-view.description"));
            oauth.withArray("/scopes/bot").add(AGENT_SCOPE);
            subscriptions.withArray("bot_events").add(AgentControls.STOPPED);
        }
        return manifest;
    }

    private static String under(URI base, String path) {
        return base.toString().replaceFirst("/+$", "") + path;
    }
}
