package dev.plenum.slack.commands;

import dev.plenum.app.conversations.ThreadAccess;
import dev.plenum.core.ChannelId;
import dev.plenum.slack.Markup;
import dev.plenum.slack.Sentences;
import dev.plenum.slack.WebApiException;
import dev.plenum.slack.inbound.NameResolver;
import dev.plenum.team.Team;
import dev.plenum.team.TeamDirectory;
import jakarta.annotation.Priority;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** {@code deliberate}. A command leaves no message, so Plenum posts the question to start the thread. */
@Singleton
@Priority(25)
class DeliberateCommand implements Subcommand.Source {
    private final ThreadAccess threads;
    private final TeamDirectory directory;

    DeliberateCommand(ThreadAccess threads, TeamDirectory directory) {
        this.threads = threads;
        this.directory = directory;
    }

    @Override
    public List<Subcommand> subcommands() {
        return List.of(new Subcommand("deliberate", this::deliberate));
    }

    private String deliberate(Invocation call) throws WebApiException {
        if (call.words().isEmpty()) {
            return call.usage();
        }
        ChannelId channel = call.channel();
        Team team = directory.current();
        if (team.channel(channel).filter(known -> !known.agents().isEmpty()).isEmpty()) {
            return Sentences.of("deliberate.no-agents");
        }
        Optional<String> invitation = call.invitation();
        if (invitation.isPresent()) {
            return invitation.get();
        }
        NameResolver names = NameResolver.in(channel, call.link(), team);
        threads.deliberate(
                names.person(call.account(), call.commandUser().name()), channel, Markup.toPlain(call.text(), names));
        return Sentences.of("deliberate.done");
    }
}
