import java.util.ArrayList;
import java.util.List;

/** Timings, in milliseconds. */
final class Samples {
    private final List<Double> millis = new ArrayList<>();

    synchronized void addSince(long nanoTime) {
        millis.add((System.nanoTime() - nanoTime) / 1e6);
    }

    synchronized void add(double value) {
        millis.add(value);
    }

    synchronized void clear() {
        millis.clear();
    }

    synchronized int count() {
        return millis.size();
    }

    synchronized double percentile(double share) {
        millis.sort(null);
        return millis.get((int) Math.ceil(share * millis.size()) - 1);
    }

    double median() {
        return percentile(0.5);
    }
}
