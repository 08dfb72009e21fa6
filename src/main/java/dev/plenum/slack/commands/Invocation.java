package dev.plenum.slack.commands;

import com.slack.api.app_backend.slash_commands.payload.SlashCommandPayload;
import dev.plenum.core.ChannelId;
import dev.plenum.core.Refusal;
import dev.plenum.core.Wording;
import dev.plenum.identity.Caller;
import dev.plenum.slack.Lookups;
import dev.plenum.slack.Markup;
import dev.plenum.slack.Sentences;
import dev.plenum.slack.SlackContext;
import dev.plenum.slack.WebApi;
import dev.plenum.slack.WebApiException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * One use of a subcommand.
 *
 * @param words what follows its name, still in Slack's markup
 */
record Invocation(
        String name,
        List<String> words,
        CommandUser commandUser,
        Caller caller,
        SlashCommandPayload payload,
        SlackContext link) {
    private static final Pattern PERSON = Pattern.compile("<@([UW][A-Z0-9_]{1,40})(?:\\|[^>]*)?>");
    private static final String WRAPPING = "`*\"'“”‘’@";
    private static final int LONGEST_WORD = 300;

    /** Refuses a direct message, where Plenum hears nothing. */
    ChannelId channel() {
        if (payload.getChannelId().startsWith("D")
                || Lookups.firstOf(payload.getChannelName()).startsWith("mpdm-")) {
            throw Refusal.invalid(Wording.of("not-a-channel"));
        }
        return new ChannelId(payload.getChannelId());
    }

    /** The Slack id of whoever typed it. */
    String account() {
        return commandUser.account();
    }

    /** A guest with no user, to whom Plenum shows no more than Slack does: this channel. */
    boolean isByGuest() {
        return commandUser.isGuest() && !caller.hasUser();
    }

    /** For what makes a user, or takes an agent's name and so tells which agents there are. */
    void refuseGuest() {
        if (isByGuest()) {
            throw Refusal.forbidden(Wording.of("guest"));
        }
    }

    /** The accounts that are mentioned. */
    List<String> people() {
        return words.stream()
                .map(PERSON::matcher)
                .filter(Matcher::matches)
                .map(person -> person.group(1))
                .toList();
    }

    /** The other words, without the links, quotes and emphasis that a pasted name brings along. */
    List<String> arguments() {
        return words.stream()
                .filter(word -> !PERSON.matcher(word).matches())
                .map(word -> StringUtils.left(Markup.toPlain(word, Markup.LABELS), LONGEST_WORD))
                .map(word -> StringUtils.stripEnd(StringUtils.stripStart(word, WRAPPING), WRAPPING + ".!?;"))
                .filter(word -> !word.isEmpty())
                .toList();
    }

    /** All that follows its name, as it was typed and still in Slack's markup. */
    String text() {
        return SlashCommand.WORD
                .matcher(payload.getText())
                .replaceFirst("")
                .replaceFirst("^[\\s\\p{Z},]+", "")
                .strip();
    }

    /** The advice to invite the bot, if Slack says that it is not in the channel. */
    Optional<String> invitation() {
        boolean absent;
        try {
            absent = !link.api()
                    .call(slack -> slack.conversationsInfo(
                            request -> request.channel(channel().value())))
                    .getChannel()
                    .isMember();
        } catch (WebApiException e) {
            // How a private channel looks from outside. Any other failure says nothing.
            absent = e.reason().equals("channel_not_found");
        }
        WebApi.Self self = link.api().selfIfKnown();
        return absent ? Optional.of(Sentences.of("invite", self == null ? "plenum" : self.name())) : Optional.empty();
    }

    String usage() {
        return Sentences.of("usage", new Sentences.Marked(Sentences.of("help." + name)));
    }
}
