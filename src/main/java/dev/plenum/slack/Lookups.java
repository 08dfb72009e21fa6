package dev.plenum.slack;

import com.github.benmanes.caffeine.cache.AsyncLoadingCache;
import com.github.benmanes.caffeine.cache.CacheLoader;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.slack.api.methods.response.bots.BotsInfoResponse;
import com.slack.api.model.Conversation;
import com.slack.api.model.User;
import dev.plenum.core.ChannelId;
import dev.plenum.platform.http.Deadline;
import dev.plenum.runtime.People;
import dev.plenum.team.ChannelKind;
import dev.plenum.team.TeamDirectory;
import java.time.Clock;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** What Slack calls its people, apps and channels. A known answer comes at once and is refreshed in the background. */
public final class Lookups {
    /** Half of the three seconds that Slack gives an event; the rest is for the database and the network. */
    public static final Duration PATIENCE = Duration.ofMillis(1500);

    private static final Logger LOG = Logger.getLogger(Lookups.class);
    private static final Duration FRESH_FOR = Duration.ofMinutes(10);
    /** Rights go by them, so an old answer is never used. */
    private static final Duration GROUPS_LAST = Duration.ofMinutes(1);

    private static final int MAX_ENTRIES = 20_000;

    private final WebApi api;
    private final TeamDirectory directory;
    private final AsyncLoadingCache<String, Person> people;
    private final AsyncLoadingCache<String, Bot> bots;
    private final AsyncLoadingCache<String, String> channels;
    private final AsyncLoadingCache<String, List<People.Group>> groups;

    /** @param enterprise empty outside Enterprise Grid */
    public record Person(
            String name,
            String team,
            String enterprise,
            boolean isGuest,
            @Nullable String timeZone) {
        /** Someone whom Slack will not show to this app, however often it is asked. */
        public static final Person HIDDEN = new Person("", "", "", false, null);

        public boolean isColleagueOf(WebApi.Self self) {
            return !equals(HIDDEN) && self.isColleague(team, enterprise);
        }
    }

    public record Bot(String appId, String name) {}

    private interface Fetch<T> {
        T of(String id) throws WebApiException;
    }

    public Lookups(WebApi api, TeamDirectory directory, Clock clock, Executor executor) {
        this.api = api;
        this.directory = directory;
        this.people = cache(this::fetchPerson, clock, executor);
        this.bots = cache(this::fetchBot, clock, executor);
        this.channels = cache(this::fetchChannel, clock, executor);
        this.groups = Caffeine.newBuilder()
                .expireAfterWrite(GROUPS_LAST)
                .ticker(() -> TimeUnit.MILLISECONDS.toNanos(clock.millis()))
                .executor(executor)
                .buildAsync(new Loader<>(key -> Memberships.groups(api)));
    }

    public CompletableFuture<Person> person(String id) {
        return people.get(id);
    }

    /** For when rights hang on the answer, so that without one Slack must send the event again. */
    public Person requirePerson(String id, Deadline deadline) throws WebApiException {
        return deadline.await(person(id)).orElseThrow(() -> WebApiException.refused("request_timeout"));
    }

    public CompletableFuture<List<People.Group>> groups() {
        return groups.get("each user group");
    }

    public CompletableFuture<Bot> bot(String id) {
        return bots.get(id);
    }

    /** The channel's name. Once it is known, the team knows it too, and the channel's purpose. */
    public CompletableFuture<String> channel(String id) {
        return channels.get(id);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The answer goes to the team, and a failure to the log.
    public void startLearningOf(ChannelId id) {
        channel(id.value());
    }

    /** Returns once the team knows the channel's name and purpose. */
    public void learnOf(ChannelId id) throws WebApiException {
        channel(id.value()).join();
        if (isUnknown(id)) {
            fetchChannel(id.value());
        }
    }

    /** Whether Slack has yet to say anything about this channel of the team. */
    public boolean isUnknown(ChannelId id) {
        return directory
                .current()
                .channel(id)
                .filter(channel -> channel.kind() == null)
                .isPresent();
    }

    public void describe(ChannelId channel, String purpose) {
        directory.describe(channel, Markup.toPlain(purpose, Markup.LABELS));
    }

    public static String firstOf(@Nullable String... candidates) {
        return Arrays.stream(candidates)
                .filter(Objects::nonNull)
                .filter(candidate -> !candidate.isBlank())
                .findFirst()
                .orElse("");
    }

    private Person fetchPerson(String id) throws WebApiException {
        User user;
        try {
            user = api.call(slack -> slack.usersInfo(request -> request.user(id)))
                    .getUser();
        } catch (WebApiException e) {
            if (e.reason().matches("user_not_(found|visible)")) {
                return Person.HIDDEN;
            }
            throw e;
        }
        User.Profile profile = Objects.requireNonNullElseGet(user.getProfile(), User.Profile::new);
        return new Person(
                firstOf(profile.getDisplayName(), profile.getRealName(), user.getRealName(), user.getName(), id),
                firstOf(user.getTeamId()),
                user.getEnterpriseUser() == null
                        ? ""
                        : firstOf(user.getEnterpriseUser().getEnterpriseId()),
                user.isRestricted() || user.isUltraRestricted(),
                user.getTz());
    }

    private Bot fetchBot(String id) throws WebApiException {
        BotsInfoResponse.Bot bot =
                api.call(slack -> slack.botsInfo(request -> request.bot(id))).getBot();
        return new Bot(firstOf(bot.getAppId()), firstOf(bot.getName()));
    }

    private String fetchChannel(String id) throws WebApiException {
        if (SlackEvent.isChat(new ChannelId(id))) {
            return id;
        }

        Conversation channel = api.call(slack -> slack.conversationsInfo(request -> request.channel(id)))
                .getChannel();
        if (channel.getPurpose() != null) {
            describe(new ChannelId(id), firstOf(channel.getPurpose().getValue()));
        }
        directory.identify(new ChannelId(id), firstOf(channel.getName()), kindOf(channel));
        return firstOf(channel.getName(), id);
    }

    private static ChannelKind kindOf(Conversation channel) {
        if (channel.isIm() || channel.isMpim()) {
            return ChannelKind.DIRECT;
        }
        return channel.isPrivate() ? ChannelKind.PRIVATE : ChannelKind.PUBLIC;
    }

    private static <T> AsyncLoadingCache<String, T> cache(Fetch<T> fetch, Clock clock, Executor executor) {
        return Caffeine.newBuilder()
                .maximumSize(MAX_ENTRIES)
                .refreshAfterWrite(FRESH_FOR)
                .ticker(() -> TimeUnit.MILLISECONDS.toNanos(clock.millis()))
                .executor(executor)
                .buildAsync(new Loader<>(fetch));
    }

    /** A failure is not remembered, and does not displace an older answer. */
    private record Loader<T>(Fetch<T> fetch) implements CacheLoader<String, T> {

        @Override
        @SuppressWarnings("NullAway") // Null is Caffeine's word for "no entry".
        public @Nullable T load(String id) {
            try {
                return fetch.of(id);
            } catch (WebApiException e) {
                LOG.warnf("Slack did not say what %s is called (%s). Going on without.", id, e.reason());
                return null;
            }
        }

        @Override
        public T reload(String id, T known) {
            return Objects.requireNonNullElse(load(id), known);
        }
    }
}
