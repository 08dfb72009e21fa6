package dev.plenum.slack.commands;

import com.slack.api.bolt.App;
import dev.plenum.app.accounts.ConnectFlow;
import dev.plenum.app.accounts.ConnectionAccess;
import dev.plenum.slack.Listener;
import dev.plenum.slack.Sentences;
import dev.plenum.slack.SlackContext;
import jakarta.annotation.Priority;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;

/** The Connect button, and {@code connect} and {@code disconnect}, which also serve people who have no user. */
@Singleton
@Priority(15)
public class ConnectCommands implements Subcommand.Source, Listener {
    static final String CONNECT = "connect";

    private final ConnectFlow flow;
    private final ConnectionAccess connections;
    private final PrivateReplies replies;

    ConnectCommands(ConnectFlow flow, ConnectionAccess connections, PrivateReplies replies) {
        this.flow = flow;
        this.connections = connections;
        this.replies = replies;
    }

    @Override
    public void mount(App app, SlackContext link) {
        replies.onButton(app, CONNECT, link, (caller, press) -> {
            UUID approval = UUID.fromString(press.getActions().get(0).getValue());
            return Sentences.of("connect.link", flow.link(caller, approval));
        });
    }

    @Override
    public List<Subcommand> subcommands() {
        return List.of(new Subcommand(CONNECT, this::connect), new Subcommand("disconnect", this::disconnect));
    }

    private String connect(Invocation call) {
        if (call.words().isEmpty()) {
            String servers = connections.own(call.caller()).stream()
                    .map(ConnectionAccess.ToolConnection::server)
                    .distinct()
                    .collect(Collectors.joining(", "));
            return servers.isEmpty() ? Sentences.of("connect.none") : Sentences.of("connect.list", servers);
        }
        if (call.arguments().size() != 1) {
            return call.usage();
        }
        String code = call.arguments().get(0);
        return Sentences.of("connect.claimed", flow.claim(call.caller(), call.account(), code));
    }

    private String disconnect(Invocation call) {
        if (call.arguments().size() != 1) {
            return call.usage();
        }
        connections.removeOwn(call.caller(), call.arguments().get(0));
        return Sentences.of("disconnect.done", call.arguments().get(0));
    }
}
