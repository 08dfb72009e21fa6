package dev.plenum.engine;

import static java.util.Objects.requireNonNull;

import dev.plenum.conversation.ChannelId;
import jakarta.inject.Singleton;
import jakarta.persistence.Tuple;
import java.time.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.hibernate.Session;
import org.hibernate.query.MutationQuery;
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

    private record Arrival(String id, Kind kind, @Nullable Incoming incoming) {}

    private final Session session;
    private final Clock clock;

    EarlyArrivals(Session session, Clock clock) {
        this.session = session;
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
        Optional<Incoming> current(Incoming message) {
            return isDeleted(message.id())
                    ? Optional.empty()
                    : Optional.of(arrivals.stream()
                            .filter(arrival -> arrival.id().equals(message.id()))
                            .flatMap(arrival -> Stream.ofNullable(arrival.incoming()))
                            .reduce(message, Incoming::orNewer));
        }

        boolean isDeleted(String id) {
            return arrivals.contains(new Arrival(id, Kind.DELETION, null));
        }

        /** Oldest first. */
        List<Incoming> messages() {
            return arrivals.stream()
                    .filter(arrival -> arrival.kind() == Kind.MESSAGE)
                    .flatMap(arrival -> current(requireNonNull(arrival.incoming())).stream())
                    .toList();
        }

        void keep(Incoming message) {
            current(message).ifPresent(newest -> put(message.id(), Kind.MESSAGE, newest));
        }

        void keepEdit(Incoming edited) {
            current(edited).ifPresent(newest -> put(edited.id(), Kind.EDIT, newest));
        }

        void keepDeletion(String id) {
            forget(id);
            put(id, Kind.DELETION, null);
        }

        /** For a message that is now stored, so that no copy of its text outlives a deletion. */
        void forget(String id) {
            if (arrivals.stream().anyMatch(arrival -> arrival.id().equals(id))) {
                change("delete from early_arrival where channel = ?1 and thread = ?2 and id = ?3", id)
                        .executeUpdate();
            }
        }

        private void put(String id, Kind kind, @Nullable Incoming incoming) {
            change("""
                    insert into early_arrival values (?1, ?2, ?3, ?4, ?5, ?6)
                    on conflict (channel, thread, id, kind) do update set incoming = excluded.incoming""", id)
                    .setParameter(4, kind.name())
                    .setParameter(5, incoming == null ? null : Json.write(incoming), String.class)
                    .setParameter(6, clock.instant())
                    .executeUpdate();
        }

        private MutationQuery change(String sql, String id) {
            return session.createNativeMutationQuery(sql)
                    .setParameter(1, channel.value())
                    .setParameter(2, thread)
                    .setParameter(3, id);
        }
    }

    Early in(ChannelId channel, String thread) {
        List<Arrival> arrivals = session
                .createNativeQuery(
                        "select id, kind, incoming from early_arrival where channel = ?1 and thread = ?2", Tuple.class)
                .setParameter(1, channel.value())
                .setParameter(2, thread)
                .getResultList()
                .stream()
                .map(row -> new Arrival(
                        row.get(0, String.class),
                        Kind.valueOf(row.get(1, String.class)),
                        row.get(2) instanceof String json ? Json.read(json, Incoming.class) : null))
                .sorted(Comparator.comparing(Arrival::id))
                .toList();
        return new Early(channel, thread, arrivals);
    }

    void dropOld() {
        session.createNativeMutationQuery("delete from early_arrival where came_at < ?1")
                .setParameter(1, clock.instant().minus(KEPT_FOR))
                .executeUpdate();
    }
}
