import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.file.PathUtils;

/** One alert a second in a channel that takes one post a second, and a person who asks something every 15 seconds. */
final class Storm {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String CHANNEL = "C0STORM";
    private static final int ASK_EVERY = 15;
    private static final Pattern QUESTION = Pattern.compile("Question \\d+");

    private final Map<String, Long> askedAt = new ConcurrentHashMap<>();
    private final Map<String, Long> answeredAt = new ConcurrentHashMap<>();
    private final Set<String> shown = ConcurrentHashMap.newKeySet();
    private final Samples afterAnswer = new Samples();
    private final Samples afterQuestion = new Samples();
    private final Samples acknowledgements = new Samples();
    private final AtomicInteger posts = new AtomicInteger();

    private Storm() {}

    /** Takes the number of alerts, 300 by default. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        new Storm().run(arguments.length > 0 ? Integer.parseInt(arguments[0]) : 300);
    }

    private void run(int alerts) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("plenum-bench");
        HttpServer agent = Loopback.serve();
        agent.createContext("/", this::answer);
        try (Slack slack = new Slack();
                Node node = new Node(folder, slack.environment("1"))) {
            node.send("PUT", "/api/v1/team", "application/yaml", """
                    agents: [{ name: lead.bench.eth, role: facilitator, endpoint: { url: "%s", protocol: chat_completions } }]
                    channels: [{ id: %s, agents: [lead.bench.eth] }]
                    """.formatted(Loopback.at(agent, "/"), CHANNEL));
            slack.nodes.add(node.at("/"));
            slack.onPost = this::see;
            for (int second = 1; second <= alerts; second++) {
                send(
                        slack,
                        slack.write(CHANNEL, "", "Host " + second + " is down")
                                .put("bot_id", "B0PAGER")
                                .put("app_id", "A0PAGER")
                                .put("username", "Pager"));
                if (second % ASK_EVERY == 0) {
                    askedAt.put("Question " + second, System.nanoTime());
                    send(slack, slack.write(CHANNEL, "", "Question " + second));
                }
                Thread.sleep(1000);
            }
            Thread.sleep(5000);
        } finally {
            agent.stop(0);
        }
        System.out.printf(
                "%d alerts, %d posts, %d of %d questions answered%n",
                alerts, posts.get(), shown.size(), askedAt.size());
        System.out.printf(
                "First reply after the agent's answer: median %.0f ms, slowest %.0f ms%n",
                afterAnswer.median(), afterAnswer.percentile(1));
        System.out.printf(
                "First reply after the question: median %.0f ms, slowest %.0f ms%n",
                afterQuestion.median(), afterQuestion.percentile(1));
        System.out.printf(
                "Acknowledgement: median %.0f ms, slowest %.0f ms%n",
                acknowledgements.median(), acknowledgements.percentile(1));
        PathUtils.deleteDirectory(folder);
    }

    private void send(Slack slack, ObjectNode event) {
        long began = System.nanoTime();
        slack.deliver(event, 3).join();
        acknowledgements.addSince(began);
    }

    /** Every conversation makes two posts, so alerts alone ask for twice what the channel takes. */
    private void answer(HttpExchange exchange) throws IOException {
        Matcher question = QUESTION.matcher(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        String subject = question.find() ? question.group() : "The alert";
        answeredAt.putIfAbsent(subject, System.nanoTime());
        Loopback.send(
                exchange,
                200,
                JSON.writeValueAsString(Map.of(
                        "choices", List.of(Map.of("message", Map.of("content", subject + " is dealt with. :end:"))))));
    }

    private void see(ObjectNode post) {
        posts.incrementAndGet();
        Matcher question = QUESTION.matcher(post.get("text").asText());
        if (question.find() && shown.add(question.group())) {
            afterAnswer.addSince(answeredAt.get(question.group()));
            afterQuestion.addSince(askedAt.get(question.group()));
        }
    }
}
