package dev.plenum.dashboard;

import dev.plenum.history.search.Activity.Day;
import java.time.Duration;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * A small chart with a bar for each day, in a drawing that is 100 high and 10 wide for each day.
 *
 * @param figure the headline, which {@code caption} explains
 */
public record Chart(String title, String figure, String caption, List<Bar> bars, List<Series> series, String since) {
    private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("d MMM", Locale.ENGLISH);
    private static final int HEIGHT = 100;
    private static final int STEP = 10;

    /** @param tone a colour's class */
    public record Series(String name, String tone, List<Double> values) {
        static <D> Series of(String name, String tone, List<D> days, ToDoubleFunction<D> value) {
            return new Series(
                    name, tone, days.stream().map(value::applyAsDouble).toList());
        }
    }

    public record Bar(int x, int y, int height, String tone, String label) {}

    static List<Chart> all(List<Day> days) {
        return List.of(
                count("Conversations", "opened", days, "opened", Day::opened),
                outcomes(days),
                timeToConclusion(days),
                count("Tokens", "in and out", days, "tokens", Day::tokens));
    }

    private static Chart count(String title, String caption, List<Day> days, String unit, ToDoubleFunction<Day> value) {
        String total = PageFormats.grouped(sum(days, value));
        Series series = Series.of(unit, "accent", days, value);
        return of(title, total, caption, days.get(0).date(), PageFormats::grouped, series);
    }

    private static Chart outcomes(List<Day> days) {
        double ended =
                sum(days, day -> day.concluded() + day.expired() + day.cancelled() + day.ignored() + day.unanswered());
        return of(
                "Outcomes",
                ended == 0 ? "–" : Math.round(100 * sum(days, Day::concluded) / ended) + "%",
                "concluded",
                days.get(0).date(),
                PageFormats::grouped,
                Series.of("concluded", "good", days, Day::concluded),
                Series.of("expired", "bad", days, Day::expired),
                Series.of("unanswered", "accent", days, Day::unanswered),
                Series.of("cancelled", "warn", days, Day::cancelled),
                Series.of("ignored", "plain", days, Day::ignored));
    }

    private static Chart timeToConclusion(List<Day> days) {
        ToDoubleFunction<Day> seconds = day -> day.secondsToConclude() == null ? 0 : day.secondsToConclude();
        DoubleFunction<String> written = value -> PageFormats.brief(Duration.ofMillis(Math.round(value * 1000)));
        Day latest = days.stream()
                .filter(day -> day.concluded() > 0)
                .reduce((earlier, later) -> later)
                .orElse(null);
        return of(
                "Time to conclusion",
                latest == null ? "–" : written.apply(seconds.applyAsDouble(latest)),
                latest == null ? "median" : "median on " + DATE.format(latest.date()),
                days.get(0).date(),
                written,
                Series.of("median", "accent", days, seconds));
    }

    static Chart of(
            String title,
            String figure,
            String caption,
            LocalDate first,
            DoubleFunction<String> written,
            Series... series) {
        List<Series> stack = List.of(series);
        int days = series[0].values().size();
        double tallest = IntStream.range(0, days)
                .mapToDouble(day -> stack.stream()
                        .mapToDouble(part -> part.values().get(day))
                        .sum())
                .max()
                .orElse(0);
        List<Bar> bars = new ArrayList<>();
        for (int i = 0; i < days; i++) {
            int top = HEIGHT;
            for (Series part : stack) {
                double value = part.values().get(i);
                if (value > 0) {
                    // Rounded up, so that one expiry among thousands still shows; the stack leaves room for that.
                    int height = (int) Math.ceil(value / tallest * (HEIGHT - stack.size()));
                    top -= height;
                    String label = DATE.format(first.plusDays(i)) + ": " + written.apply(value) + " " + part.name();
                    bars.add(new Bar(i * STEP + 1, top, height, part.tone(), label));
                }
            }
        }
        return new Chart(title, figure, caption, bars, stack, DATE.format(first));
    }

    public int width() {
        return series.get(0).values().size() * STEP;
    }

    private static double sum(List<Day> days, ToDoubleFunction<Day> value) {
        return days.stream().mapToDouble(value).sum();
    }
}
