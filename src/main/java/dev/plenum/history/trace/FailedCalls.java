package dev.plenum.history.trace;

import dev.plenum.core.EnsName;
import dev.plenum.core.Wording;
import dev.plenum.platform.sql.Sql;
import dev.plenum.runtime.Step;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The latest calls to a source's tools that failed, on any node. Those of direct conversations are left out. */
@Singleton
public class FailedCalls {

    private static final Duration RECENT = Duration.ofDays(7);
    private static final int MOST = 10;
    private static final Pattern HTTP_STATUS = Pattern.compile(Wording.of("call.failed", "HTTP (\\d{3}) "));

    /** @param cause in Plenum's own words, since a call's arguments and result are for its agent's owner */
    public record FailedCall(Instant at, String tool, EnsName agent, UUID conversation, String cause) {}

    record Row(Instant changedAt, String name, EnsName agent, UUID conversationId, Step.Status status, String output) {}

    private final Sql sql;
    private final Clock clock;

    FailedCalls(Sql sql, Clock clock) {
        this.sql = sql;
        this.clock = clock;
    }

    public List<FailedCall> of(String source) {
        return sql.list("""
                select s.changed_at, left(s.name, 64) as name, s.agent, s.conversation_id, s.status, left(s.output, 200) as output
                from step s join conversation c on c.id = s.conversation_id
                where s.kind = 'TOOL' and s.status in ('FAILED', 'UNKNOWN') and left(split_part(s.name, '--', 1), 41) = ?
                    and s.changed_at > ? and c.chat is null
                order by s.changed_at desc, s.place desc limit ?""", Row.class, source, clock.instant().minus(RECENT), MOST).stream()
                .map(row -> new FailedCall(
                        row.changedAt(), row.name(), row.agent(), row.conversationId(), causeOf(row, source)))
                .toList();
    }

    private static String causeOf(Row row, String source) {
        if (row.status() == Step.Status.UNKNOWN) {
            return Wording.of("failed-call.no-answer");
        }
        if (row.output().equals(Wording.of("call.unreachable", source))) {
            return Wording.of("failed-call.unreachable");
        }
        if (row.output().equals(Wording.of("call.no-shared-account", source))) {
            return Wording.of("failed-call.unconnected");
        }
        Matcher status = HTTP_STATUS.matcher(row.output());
        return status.lookingAt() ? Wording.of("failed-call.status", status.group(1)) : Wording.of("failed-call.other");
    }
}
