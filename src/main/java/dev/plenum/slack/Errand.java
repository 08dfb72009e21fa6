package dev.plenum.slack;

import dev.plenum.conversation.ChannelId;
import dev.plenum.engine.Incoming;

/**
 * Something to read from Slack that may take longer than an event can wait. It is stored as JSON.
 *
 * @param since the {@code ts} from which messages are news
 * @param cursor where its next page starts
 * @param pages how many it has read of those that count toward its limit
 * @param event for {@link Kind#FILES}, as Slack sent it
 */
record Errand(Kind kind, String channel, String thread, String since, String cursor, int pages, String event) {
    enum Kind {
        CHANNEL,
        THREAD,
        ADOPT,
        FILES
    }

    static Errand readChannel(ChannelId channel, String since) {
        return new Errand(Kind.CHANNEL, channel.value(), "", since, "", 0, "");
    }

    static Errand readThread(ChannelId channel, String thread, String since) {
        return new Errand(Kind.THREAD, channel.value(), thread, since, "", 0, "");
    }

    static Errand adopt(Incoming call) {
        return new Errand(Kind.ADOPT, call.channel().value(), call.thread(), call.id(), "", 0, "");
    }

    static Errand readFiles(Event event) {
        return new Errand(
                Kind.FILES,
                event.channel().value(),
                event.thread(),
                event.version(),
                "",
                0,
                event.json().toString());
    }

    /** The same for the same work, which is then done once. */
    String id() {
        return String.join("/", kind.name(), channel, thread, since);
    }

    Errand onward(String nextCursor, int pagesRead) {
        return new Errand(kind, channel, thread, since, nextCursor, pagesRead, event);
    }
}
