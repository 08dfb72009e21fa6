package dev.plenum.engine.intake;

import static java.util.Objects.requireNonNull;

import dev.plenum.core.ChannelId;
import dev.plenum.core.Json;
import dev.plenum.platform.sql.Sql;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps what came before the thing that it belongs to. The caller holds the thread's lock. */
@Singleton
class EarlyArrivals {
    /** Slack gives up on an event after two hours. */
    private static final Duration KEPT_FOR = Duration.ofHours(3);

    private enum Kind {
        MESSAGE,
        EDIT,
        DELETION
    }

    private record Arrival(String id, Kind kind, @Nullable IncomingMessage incoming) {}

    private final Sql sql;
    private final Clock clock;

    EarlyArrivals(Sql sql, Clock clock) {
        this.sql = sql;
        this.clock = clock;
    }

    /** What is known of one thread. */
    final class Early {
        private final ChannelId channel;
        private final String thread;
        private final List<Arrival> arrivals;

        private Early(ChannelId channel, String thread, List<Arrival> arrivals) {
            this.channel = channel;
            this.thread = thread;
            this.arrivals = arrivals;
        }

        /** The message as it reads by now. Empty if it has been deleted. */
        Optional<IncomingMessage> current(IncomingMessage message) {
            return isDeleted(message.id())
                    ? Optional.empty()
                    : Optional.of(arrivals.stream()
                            .filter(arrival -> arrival.id().equals(message.id()))
                            .flatMap(arrival -> Stream.ofNullable(arrival.incoming()))
                            .reduce(message, IncomingMessage::orNewer));
        }

        boolean isDeleted(String id) {
            return arrivals.contains(new Arrival(id, Kind.DELETION, null));
        }

        /** Oldest first. */
        List<IncomingMessage> messages() {
            return arrivals.stream()
                    .filter(arrival -> arrival.kind() == Kind.MESSAGE)
                    .flatMap(arrival -> current(requireNonNull(arrival.incoming())).stream())
                    .toList();
        }

        void keep(IncomingMessage message) {
            current(message).ifPresent(newest -> put(message.id(), Kind.MESSAGE, newest));
        }

        void keepEdit(IncomingMessage edited) {
            current(edited).ifPresent(newest -> put(edited.id(), Kind.EDIT, newest));
        }

        void keepDeletion(String id) {
            forget(id);
            put(id, Kind.DELETION, null);
        }

        /** For a message that is now stored, so that no copy of its text outlives a deletion. */
        void forget(String id) {
            if (arrivals.stream().anyMatch(arrival -> arrival.id().equals(id))) {
                sql.queue("delete from early_arrival where channel = ? and thread = ? and id = ?", channel, thread, id);
            }
        }

        private void put(String id, Kind kind, @Nullable IncomingMessage incoming) {
            String upsert = """
                    insert into early_arrival values (?, ?, ?, ?, ?, ?)
                    on conflict (channel, thread, id, kind) do update set incoming = excluded.incoming""";
            sql.queue(
                    upsert,
                    channel,
                    thread,
                    id,
                    kind,
                    incoming == null ? null : Json.writeWithoutNulls(incoming),
                    clock.instant());
        }
    }

    Early in(ChannelId channel, String thread) {
        List<Arrival> arrivals = sql.list(
                "select id, kind, incoming from early_arrival where channel = ? and thread = ? order by id collate \"C\"",
                row -> new Arrival(
                        row.getString("id"),
                        Kind.valueOf(row.getString("kind")),
                        row.getString("incoming") == null
                                ? null
                                : Json.read(row.getString("incoming"), IncomingMessage.class)),
                channel,
                thread);
        return new Early(channel, thread, arrivals);
    }

    /**
     * For a conversation that is being erased. Its messages still stand outside, and a repeated event or a catch-up
     * would bring them back. An alert that joined it is the root of a thread of its own.
     * The channel is the message's, since a removed one may have been renamed.
     */
    void keepDeletionsOf(UUID conversation) {
        sql.change("""
                insert into early_arrival (channel, thread, id, kind, came_at)
                select split_part(m.outside_key, '/', 1), place.thread, outside.id, ?, ?
                from conversation c
                join message m on m.conversation_id = c.id
                cross join split_part(m.outside_key, '/', 2) as outside (id)
                cross join unnest(array[c.thread, outside.id]) as place (thread)
                where c.id = ? and c.thread is not null and m.outside_key is not null
                on conflict do nothing""", Kind.DELETION.name(), clock.instant(), conversation);
    }

    void dropOld() {
        sql.change(
                "delete from early_arrival where came_at < ?", clock.instant().minus(KEPT_FOR));
    }
}
