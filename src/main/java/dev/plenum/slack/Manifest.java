package dev.plenum.slack;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URI;
import java.net.URLEncoder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The description of Plenum's Slack app, from which Slack creates it. */
public final class Manifest {
    static final String EVENTS_PATH = "/slack/events";

    private static final List<String> SCOPES = List.of(
            "channels:history",
            "channels:read",
            "chat:write",
            "chat:write.customize",
            "files:read",
            "groups:history",
            "groups:read",
            "reactions:write",
            "users:read");
    private static final List<String> EVENTS = List.of("message.channels", "message.groups");

    private Manifest() {}

    /** @param publicUrl where Slack can reach Plenum; null for Socket Mode */
    public static String json(@Nullable URI publicUrl) {
        return tree(publicUrl).toPrettyString();
    }

    /** A page of Slack's that offers to create the app. */
    public static URI createLink(@Nullable URI publicUrl) {
        String manifest = URLEncoder.encode(tree(publicUrl).toString(), UTF_8).replace("+", "%20");
        return URI.create("https://api.slack.com/apps?new_app=1&manifest_json=" + manifest);
    }

    private static ObjectNode tree(@Nullable URI publicUrl) {
        ObjectNode manifest = JsonNodeFactory.instance.objectNode();
        manifest.putObject("display_information")
                .put("name", "Plenum")
                .put("description", "Teams of AI agents that work in Slack threads");
        manifest.putObject("features")
                .putObject("bot_user")
                .put("display_name", "plenum")
                .put("always_online", true);
        SCOPES.forEach(manifest.putObject("oauth_config").putObject("scopes").putArray("bot")::add);

        ObjectNode settings = manifest.putObject("settings");
        ObjectNode subscriptions = settings.putObject("event_subscriptions");
        if (publicUrl != null) {
            subscriptions.put("request_url", publicUrl.toString().replaceFirst("/+$", "") + EVENTS_PATH);
        }
        EVENTS.forEach(subscriptions.putArray("bot_events")::add);
        settings.put("socket_mode_enabled", publicUrl == null)
                .put("org_deploy_enabled", false)
                .put("token_rotation_enabled", false);
        return manifest;
    }
}
