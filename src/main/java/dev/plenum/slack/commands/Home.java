package dev.plenum.slack.commands;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plenum.app.conversations.ThreadAccess;
import dev.plenum.core.ChannelId;
import dev.plenum.core.Refusal;
import dev.plenum.identity.Caller;
import dev.plenum.identity.SlackAccounts;
import dev.plenum.slack.BlockKit;
import dev.plenum.slack.Listener;
import dev.plenum.slack.Memberships;
import dev.plenum.slack.Sentences;
import dev.plenum.slack.SlackContext;
import dev.plenum.slack.SlackEvent;
import dev.plenum.slack.WebApiException;
import dev.plenum.team.Channel;
import dev.plenum.team.TeamDirectory;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** The app's Home tab, drawn anew each time that someone opens it. */
@Singleton
public class Home implements Listener {
    private static final Logger LOG = Logger.getLogger(Home.class);
    private static final int MOST_CONVERSATIONS = 20;
    // Slack takes 100 blocks of 3,000 characters, and refuses a view that is large as a whole.
    private static final int MOST_BLOCKS = 60;
    private static final int LONGEST_SECTION = 2900;

    private final SlackAccounts accounts;
    private final ThreadAccess threads;
    private final TeamDirectory directory;
    private final Listings listings;
    private final GuestCheck guests;

    Home(SlackAccounts accounts, ThreadAccess threads, TeamDirectory directory, Listings listings, GuestCheck guests) {
        this.accounts = accounts;
        this.threads = threads;
        this.directory = directory;
        this.listings = listings;
        this.guests = guests;
    }

    @Override
    public void on(SlackEvent event, SlackContext link) {
        if (event.field("type").equals("app_home_opened") && event.field("tab").equals("home")) {
            link.background().execute(() -> publish(event.field("user"), link));
        }
    }

    private void publish(String account, SlackContext link) {
        try {
            String view = view(paragraphs(account, link));
            link.api()
                    .call(slack -> slack.viewsPublish(
                            request -> request.userId(account).viewAsString(view)));
        } catch (WebApiException e) {
            LOG.warnf("The Home tab of %s was not drawn (%s).", account, e.reason());
        }
    }

    private List<List<String>> paragraphs(String account, SlackContext link) throws WebApiException {
        Caller caller;
        try {
            if (guests.identify(account, link).isEmpty()) {
                return List.of(List.of(Sentences.of("outsider")));
            }
            caller = accounts.caller(account);
        } catch (WebApiException e) {
            // Slack would otherwise go on showing the last view.
            return List.of(List.of(Sentences.of("slack-failed", e.reason())));
        } catch (Refusal disabled) {
            return List.of(List.of(Sentences.of("refused", disabled.getMessage())));
        }
        List<List<String>> paragraphs = new ArrayList<>();
        List<String> open =
                listings.conversations(threads.openOf(caller, MOST_CONVERSATIONS + 1), MOST_CONVERSATIONS, link);
        paragraphs.add(titled(Sentences.of(open.isEmpty() ? "home.no-conversations" : "home.conversations"), open));

        Set<ChannelId> theirs = Memberships.of(account, link.api());
        List<Channel> staffed = directory.current().channels().values().stream()
                .filter(channel ->
                        theirs.contains(channel.id()) && !channel.agents().isEmpty())
                .toList();
        paragraphs.add(List.of(Sentences.of(staffed.isEmpty() ? "home.no-channels" : "home.channels")));
        for (Channel channel : staffed) {
            paragraphs.add(titled(
                    Sentences.of("home.channel", channel.id()),
                    channel.agents().stream().map(Listings::agent).toList()));
        }
        return paragraphs;
    }

    private static List<String> titled(String title, List<String> lines) {
        return Stream.concat(Stream.of(title), lines.stream()).toList();
    }

    public static String view(List<List<String>> paragraphs) {
        List<String> sections = new ArrayList<>();
        for (List<String> lines : paragraphs) {
            StringBuilder section = new StringBuilder();
            for (String line : lines) {
                if (!section.isEmpty() && section.length() + line.length() > LONGEST_SECTION) {
                    sections.add(section.toString());
                    section.setLength(0);
                }
                section.append(line).append('\n');
            }
            sections.add(section.toString());
        }
        ObjectNode view = BlockKit.typed("home");
        ArrayNode blocks = view.putArray("blocks");
        sections.stream().limit(MOST_BLOCKS).forEach(text -> addSection(blocks, text));
        if (sections.size() > MOST_BLOCKS) {
            addSection(blocks, Sentences.of("more"));
        }
        addSection(blocks, Sentences.of("home.footer"));
        return view.toString();
    }

    private static void addSection(ArrayNode blocks, String text) {
        blocks.add(BlockKit.section(text.strip()));
    }
}
