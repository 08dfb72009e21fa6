import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Keeps a number of six-call conversations going in Slack. One is over when its conclusion has been posted. */
final class Traffic {
    private final Slack slack;
    private final Map<String, Long> askedAt = new ConcurrentHashMap<>();
    private final Semaphore over = new Semaphore(0);

    final Samples durations = new Samples();

    Traffic(Slack slack) {
        this.slack = slack;
        slack.onPost = post -> {
            if (post.get("text").asText().equals(ScriptedAgents.CONCLUSION)) {
                durations.addSince(askedAt.remove(post.get("thread_ts").asText()));
                over.release();
            }
        };
    }

    /** Gives turns per second. */
    double run(URI service, String channel, int inFlight, int conversations) throws InterruptedException {
        slack.nodes.clear();
        slack.nodes.add(service);
        durations.clear();
        long began = System.nanoTime();
        for (int i = 0; i < conversations + inFlight; i++) {
            if (i >= inFlight && !over.tryAcquire(90, TimeUnit.SECONDS)) {
                throw new IllegalStateException("A conversation did not conclude");
            }
            if (i < conversations) {
                ObjectNode question = slack.write(channel, "", "Is hail covered?");
                askedAt.put(question.get("ts").asText(), System.nanoTime());
                slack.deliver(question, 5);
            }
        }
        return conversations * ScriptedAgents.CALLS / ((System.nanoTime() - began) / 1e9);
    }
}
