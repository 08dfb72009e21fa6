package dev.plenum.slack.commands;

import com.slack.api.app_backend.interactive_components.payload.MessageShortcutPayload;
import com.slack.api.bolt.App;
import dev.plenum.app.conversations.ThreadAccess;
import dev.plenum.core.ChannelId;
import dev.plenum.identity.Caller;
import dev.plenum.slack.Listener;
import dev.plenum.slack.Lookups;
import dev.plenum.slack.Sentences;
import dev.plenum.slack.SlackContext;
import dev.plenum.slack.WebApiException;
import jakarta.inject.Singleton;
import java.util.Locale;

/** What a message's menu offers. Slash commands do not work in threads, so these act on one. */
@Singleton
public class Shortcuts implements Listener {
    /** Each has its name and description under {@code shortcut.ID} in {@code wording/slack.properties}. */
    public enum Shortcut {
        CONCLUDE,
        STOP,
        VERIFY,
        WHISPER,
        WHY;

        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final ThreadAccess threads;
    private final WhisperForm whisperForm;
    private final VerifyForm verifyForm;
    private final WhyAnswers whyAnswers;
    private final PrivateReplies replies;

    Shortcuts(
            ThreadAccess threads,
            WhisperForm whisperForm,
            VerifyForm verifyForm,
            WhyAnswers whyAnswers,
            PrivateReplies replies) {
        this.verifyForm = verifyForm;
        this.whyAnswers = whyAnswers;
        this.whisperForm = whisperForm;
        this.threads = threads;
        this.replies = replies;
    }

    @Override
    public void mount(App app, SlackContext link) {
        for (Shortcut shortcut : Shortcut.values()) {
            app.messageShortcut(shortcut.id(), (request, context) -> {
                MessageShortcutPayload payload = request.getPayload();
                replies.startAndReply(
                        payload.getUser().getId(),
                        payload.getResponseUrl(),
                        link,
                        (person, caller) -> run(shortcut, caller, payload, link));
                return context.ack();
            });
        }
    }

    private String run(Shortcut shortcut, Caller caller, MessageShortcutPayload payload, SlackContext link)
            throws WebApiException {
        ChannelId channel = new ChannelId(payload.getChannel().getId());
        String thread = Lookups.firstOf(
                payload.getMessage().getThreadTs(), payload.getMessage().getTs());
        return switch (shortcut) {
            case CONCLUDE -> {
                threads.conclude(caller, channel, thread);
                boolean deliberates =
                        threads.deliberation(caller, channel, thread).isPresent();
                yield Sentences.of(deliberates ? "shortcut.conclude.done.deliberation" : "shortcut.conclude.done");
            }
            case STOP -> {
                threads.stop(caller, channel, thread);
                yield Sentences.of("shortcut.stop.done");
            }
            case WHY -> whyAnswers.to(caller, channel, thread, payload.getMessage(), link);
            case VERIFY -> {
                verifyForm.open(caller, payload, thread, link);
                yield PrivateReplies.NONE;
            }
            case WHISPER -> {
                WhisperForm.Origin origin = new WhisperForm.Origin(channel, thread, payload.getResponseUrl());
                whisperForm.open(caller, origin, payload.getTriggerId(), link);
                yield PrivateReplies.NONE;
            }
        };
    }
}
