package dev.plenum.team;

import com.github.kagkarlsson.scheduler.task.ExecutionComplete;
import com.github.kagkarlsson.scheduler.task.schedule.CronSchedule;
import com.github.kagkarlsson.scheduler.task.schedule.CronStyle;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * Work that a channel starts by itself. It is stored as JSON.
 *
 * @param cron five fields, with one space between them
 */
public record Schedule(String name, String cron, String timeZone, String text) {

    /**
     * A time that the clocks skip runs as much later as they jump. One that they repeat runs once, unless the schedule
     * is for every hour.
     */
    public Instant runAfter(Instant time) {
        ZoneId zone = ZoneId.of(timeZone);
        boolean everyHour = cron.matches("\\S+ \\* .*");
        ZonedDateTime from = time.atZone(zone);
        LocalDateTime shown = from.toLocalDateTime();
        Instant run;
        do {
            shown = matchAfter(shown);
            run = ZonedDateTime.ofLocal(shown, zone, everyHour ? from.getOffset() : null)
                    .toInstant();
        } while (!run.isAfter(time));
        ZoneOffsetTransition change = zone.getRules().nextTransition(time);
        if (everyHour && change != null && change.isOverlap()) {
            Instant repeated =
                    matchAfter(change.getDateTimeAfter().minusSeconds(1)).toInstant(change.getOffsetAfter());
            return repeated.isBefore(run) ? repeated : run;
        }
        return run;
    }

    public List<Instant> runsAfter(Instant time, int count) {
        return Stream.iterate(runAfter(time), this::runAfter).limit(count).toList();
    }

    /** Its first day of the month, if none of its months has one. The library would log that as an error. */
    public OptionalInt missingDay() {
        String[] fields = cron.split(" ", -1);
        // With a day of the week, either kind of day will do.
        if (!fields[4].equals("*")) {
            return OptionalInt.empty();
        }
        Instant newYear = Instant.parse("2023-12-31T12:00:00Z");
        int day = new Schedule(name, "0 0 " + fields[2] + " * *", "UTC", text)
                .runAfter(newYear)
                .atZone(ZoneOffset.UTC)
                .getDayOfMonth();
        List<Instant> months = new Schedule(name, "0 0 1 " + fields[3] + " *", "UTC", text).runsAfter(newYear, 12);
        boolean exists = months.stream()
                .anyMatch(first -> first.atZone(ZoneOffset.UTC).getMonth().maxLength() >= day);
        return exists ? OptionalInt.empty() : OptionalInt.of(day);
    }

    /** Asked as if in UTC, since in a real zone the library leaves out a time that the clocks skip. */
    private LocalDateTime matchAfter(LocalDateTime shown) {
        // The library takes SUN for 7, with which no range can start.
        Instant next = new CronSchedule(cron.replaceAll("(?i)SUN-", "0-"), ZoneOffset.UTC, CronStyle.UNIX)
                .getNextExecutionTime(ExecutionComplete.simulatedSuccess(
                        shown.truncatedTo(ChronoUnit.MINUTES).toInstant(ZoneOffset.UTC)));
        return LocalDateTime.ofInstant(next, ZoneOffset.UTC);
    }
}
