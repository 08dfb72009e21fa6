package dev.plenum.api.mcp;

import dev.plenum.app.agents.AgentAccess;
import dev.plenum.app.agents.ChannelAccess;
import dev.plenum.app.conversations.ConversationAccess;
import dev.plenum.app.conversations.ConversationFeed;
import dev.plenum.app.conversations.Search;
import dev.plenum.app.conversations.SearchAccess;
import dev.plenum.app.conversations.Transcript;
import dev.plenum.app.conversations.TranscriptAccess;
import dev.plenum.core.ChannelId;
import dev.plenum.core.EnsName;
import dev.plenum.core.Message;
import dev.plenum.core.Opening;
import dev.plenum.core.Page;
import dev.plenum.core.Paging;
import dev.plenum.core.Role;
import dev.plenum.engine.ConversationChanges;
import dev.plenum.engine.store.ConversationSummary;
import dev.plenum.identity.Caller;
import dev.plenum.identity.PublicUrl;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import io.smallrye.mutiny.subscription.BackPressureStrategy;
import io.smallrye.mutiny.subscription.MultiEmitter;
import io.vertx.core.Vertx;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What each tool does. Every right is checked in the {@code app} package, as for the API. */
@Singleton
class TeamTools {
    /** Leaves a second of the promised 45 for the last read. Clients give up at 60. */
    private static final Duration PATIENCE = Duration.ofSeconds(44);

    private static final Duration BETWEEN_LOOKS_AT_CLOCK = Duration.ofMillis(250);

    /** Small, since a result goes into a model's prompt. */
    private static final int PAGE = 20;

    record Teams(List<Listing> teams) {}

    record Listing(ChannelId channel, String description, boolean slack, boolean canAsk, List<Teammate> agents) {}

    record Teammate(EnsName name, Role role, @Nullable String expertise) {}

    record Found(
            UUID conversation,
            String url,
            ChannelId channel,
            String status,
            String createdAt,
            @Nullable Opening opening) {}

    private final ChannelAccess channels;
    private final AgentAccess agents;
    private final ConversationAccess conversations;
    private final TranscriptAccess transcripts;
    private final SearchAccess searches;
    private final PublicUrl publicUrl;
    private final Vertx vertx;
    private final Clock clock;

    TeamTools(
            ChannelAccess channels,
            AgentAccess agents,
            ConversationAccess conversations,
            TranscriptAccess transcripts,
            SearchAccess searches,
            PublicUrl publicUrl,
            Vertx vertx,
            Clock clock) {
        this.channels = channels;
        this.agents = agents;
        this.conversations = conversations;
        this.transcripts = transcripts;
        this.searches = searches;
        this.publicUrl = publicUrl;
        this.vertx = vertx;
        this.clock = clock;
    }

    Teams list(Caller caller) {
        Map<EnsName, Teammate> known = Paging.all(paging -> agents.list(caller, paging)).stream()
                .map(agent -> new Teammate(
                        agent.name(), agent.role(), agent.attributes().get("expertise")))
                .collect(Collectors.toMap(Teammate::name, Function.identity()));
        return new Teams(Paging.all(paging -> channels.list(caller, paging)).stream()
                .map(channel -> new Listing(
                        channel.id(),
                        channel.description(),
                        channel.slack(),
                        channel.takesQuestionsFrom(caller),
                        channel.agents().stream()
                                .map(known::get)
                                .filter(Objects::nonNull)
                                .toList()))
                .toList());
    }

    Uni<ConversationStatus> ask(Caller caller, ChannelId channel, String question) {
        Instant deadline = clock.instant().plus(PATIENCE);
        UUID id = conversations.open(caller, channel, question).summary().id();
        return atRest(caller, id, deadline).map(now -> ConversationStatus.of(now, urlOf(id), null));
    }

    Uni<ConversationStatus> reply(Caller caller, UUID id, String text) {
        Instant deadline = clock.instant().plus(PATIENCE);
        conversations.write(caller, id, text);
        return atRest(caller, id, deadline).map(now -> ConversationStatus.of(now, urlOf(id), null));
    }

    Uni<ConversationStatus> get(Caller caller, UUID id, boolean wait, @Nullable String cursor) {
        Instant deadline = clock.instant().plus(PATIENCE);
        Transcript first = transcripts.read(caller, id);
        // Only those who read the whole may follow it.
        Uni<Transcript> latest = wait && first.whole() && ConversationStatus.isWorking(first.summary())
                ? atRest(caller, id, deadline)
                : Uni.createFrom().item(first);
        return latest.map(now -> ConversationStatus.of(
                now,
                urlOf(id),
                Paging.bounded(
                        new Paging(cursor, PAGE).through(now.messages().stream(), Message::seq, Integer::valueOf),
                        Message::seq,
                        ConversationStatus.MessageView::of)));
    }

    Page<Found> search(Caller caller, Search search, @Nullable String cursor) {
        return searches.list(caller, search, new Paging(cursor, PAGE)).map(listed -> {
            ConversationSummary found = listed.summary();
            return new Found(
                    found.id(),
                    urlOf(found.id()),
                    found.channel(),
                    ConversationStatus.statusOf(found),
                    found.createdAt().toString(),
                    listed.opening());
        });
    }

    /** The conversation once it has closed or only waits for people, or else at the deadline. Waiting holds no thread. */
    private Uni<Transcript> atRest(Caller caller, UUID id, Instant deadline) {
        ConversationFeed feed = conversations.follow(caller, id);
        return Multi.createFrom()
                .<Boolean>emitter(signals -> signal(signals, feed, deadline), BackPressureStrategy.LATEST)
                .onItem()
                .transformToUniAndConcatenate(signal -> Uni.createFrom()
                        .item(() -> transcripts.readWhole(caller, id))
                        .runSubscriptionOn(Infrastructure.getDefaultWorkerPool()))
                .filter(now -> !ConversationStatus.isWorking(now.summary())
                        || clock.instant().isAfter(deadline))
                .toUni();
    }

    // Listening starts before the first read, so no change falls between them.
    private void signal(MultiEmitter<? super Boolean> signals, ConversationFeed feed, Instant deadline) {
        ConversationChanges.Subscription changes = feed.listen(() -> signals.emit(true));
        long timer = vertx.setPeriodic(BETWEEN_LOOKS_AT_CLOCK.toMillis(), ignored -> {
            if (clock.instant().isAfter(deadline)) {
                signals.emit(true);
            }
        });
        signals.onTermination(() -> {
            vertx.cancelTimer(timer);
            changes.close();
        });
        signals.emit(true);
    }

    private String urlOf(UUID id) {
        return publicUrl.of("/conversations/" + id);
    }
}
