package dev.plenum.slack.backfill;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plenum.core.ChannelId;
import dev.plenum.engine.intake.DirectChats;
import dev.plenum.engine.intake.IncomingMessage;
import dev.plenum.engine.intake.OutsideThreads;
import dev.plenum.engine.store.Downtime;
import dev.plenum.engine.store.PostRows;
import dev.plenum.slack.SlackContext;
import dev.plenum.slack.SlackEvent;
import dev.plenum.slack.WebApiException;
import dev.plenum.slack.inbound.MessageParser;
import dev.plenum.team.Team;
import dev.plenum.team.TeamDirectory;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * Finds what Plenum answered and has forgotten. An agent's post from a time when, by the database, no node was running
 * and of which it has no record, shows that the database was restored, by whatever means.
 */
@Singleton
class AnsweredAlready {
    private final Downtime downtime;
    private final PostRows posts;
    private final OutsideThreads threads;
    private final DirectChats chats;
    private final TeamDirectory directory;

    AnsweredAlready(
            Downtime downtime, PostRows posts, OutsideThreads threads, DirectChats chats, TeamDirectory directory) {
        this.downtime = downtime;
        this.posts = posts;
        this.threads = threads;
        this.chats = chats;
        this.directory = directory;
    }

    /**
     * Stores the thread up to the last such post as history, so that none of it is heard afterwards.
     *
     * @param news of one thread, oldest first
     */
    void recover(List<SlackEvent> news, BackfillTask task, SlackContext link) throws WebApiException {
        List<Downtime.Gap> gaps = downtime.since(SlackEvent.timeOf(task.since()));
        Team team = directory.current();
        ChannelId channel = task.channelId();
        Set<String> known = posts.knownIn(channel, task.thread());
        List<IncomingMessage> forgotten = new ArrayList<>();
        for (SlackEvent message : news) {
            JsonNode mark = message.json().at("/metadata/event_payload");
            // Only a post's first part is recorded, so the others go with the one before.
            boolean isUnknown = mark.path("part").asInt() > 0
                    ? !forgotten.isEmpty()
                    : !known.contains(message.ts())
                            && !known.contains(mark.path("id").asText());
            if (isUnknown && gaps.stream().anyMatch(gap -> gap.reaches(SlackEvent.timeOf(message.ts())))) {
                MessageParser.ofOwnPost(message, link, team).ifPresent(forgotten::add);
            }
        }
        if (forgotten.isEmpty()) {
            return;
        }
        String lastPost = forgotten.get(forgotten.size() - 1).id();
        for (SlackEvent message : news) {
            if (message.ts().compareTo(lastPost) < 0) {
                MessageParser.parse(message, link, team).ifPresent(forgotten::add);
            }
        }
        forgotten.sort(Comparator.comparing(IncomingMessage::id));
        if (!SlackEvent.isChat(channel) || chats.prepare(channel, task.thread(), forgotten, team)) {
            threads.recover(channel, task.thread(), forgotten, lastPost);
        }
    }
}
