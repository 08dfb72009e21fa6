package dev.plenum.slack.inbound;

import static dev.plenum.slack.Lookups.firstOf;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.plenum.core.Author;
import dev.plenum.core.ChannelId;
import dev.plenum.core.EnsName;
import dev.plenum.core.Role;
import dev.plenum.platform.http.Deadline;
import dev.plenum.slack.Lookups;
import dev.plenum.slack.Markup;
import dev.plenum.slack.SlackContext;
import dev.plenum.slack.SlackEvent;
import dev.plenum.slack.WebApi;
import dev.plenum.slack.WebApiException;
import dev.plenum.team.Agent;
import dev.plenum.team.Team;
import java.util.Optional;
import java.util.stream.Stream;

/** Who is who in one event. A name that Slack does not give in time is replaced by its id. */
public record NameResolver(Lookups lookups, WebApi.Self self, Team team, SlackEvent event) implements Markup.Resolver {
    private static final String SLACKBOT = "USLACKBOT";

    /** For a command or a shortcut, which comes with no message. */
    public static NameResolver in(ChannelId channel, SlackContext link, Team team) throws WebApiException {
        JsonNode where = JsonNodeFactory.instance.objectNode().put("channel", channel.value());
        SlackEvent event = new SlackEvent(where, Deadline.after(Lookups.PATIENCE), false);
        return new NameResolver(link.lookups(), link.api().self(), team, event);
    }

    /** Goes by ids alone: any app can set any username. */
    boolean isOurs(JsonNode message) {
        return self.wrote(text(message, "/user"), text(message, "/bot_id"));
    }

    /** Whether a person of another organisation wrote it. Throws while that may be so and Slack has not said. */
    boolean isOutsider(JsonNode message) throws WebApiException {
        String user = text(message, "/user");
        if (MessageContent.isFromApp(message) || user.equals(SLACKBOT)) {
            return false;
        }
        String stated = firstOf(text(message, "/user_team"), text(message, "/team"));
        Optional<Lookups.Person> person = event.deadline().await(lookups.person(user));
        boolean doubtful = stated.isEmpty() ? event.shared() : !self.isColleague(stated, "");
        if (person.filter(Lookups.Person.HIDDEN::equals).isPresent()) {
            return doubtful;
        }
        if (person.isPresent()) {
            return !self.isColleague(
                    firstOf(person.get().team(), stated), person.get().enterprise());
        }
        if (doubtful) {
            throw WebApiException.refused("request_timeout");
        }
        return false;
    }

    boolean mentionsUs(String markup) {
        return markup.contains("<@" + self.userId() + ">") || markup.contains("<@" + self.userId() + "|");
    }

    Author author(JsonNode message) {
        if (MessageContent.isFromApp(message)) {
            return app(message);
        }
        String user = text(message, "/user");
        if (user.equals(SLACKBOT)) {
            return Author.app(SLACKBOT, "Slackbot", team.agents().keySet());
        }
        return person(
                user, firstOf(text(message, "/user_profile/display_name"), text(message, "/user_profile/real_name")));
    }

    /** @param given their name, should Slack not tell it in time */
    public Author person(String user, String given) {
        String id = "slack:" + user;
        Optional<Lookups.Person> known = event.deadline().await(lookups.person(user));
        return pairedWith(user)
                .map(agent -> Author.pairedPerson(id, agent))
                .orElseGet(() -> Author.person(
                        id,
                        displayName(known, firstOf(given, user)),
                        team.agents().keySet()))
                .in(known.map(Lookups.Person::timeZone).orElse(null));
    }

    @Override
    public String user(String id, String label) {
        if (id.equals(self.userId())) {
            return self.name();
        }
        return pairedWith(id)
                .map(EnsName::value)
                .orElseGet(() -> displayName(event.deadline().await(lookups.person(id)), firstOf(label, id)));
    }

    @Override
    public String channel(String id, String label) {
        return label.isEmpty() ? event.deadline().await(lookups.channel(id)).orElse(id) : label;
    }

    private Author app(JsonNode message) {
        String botId = text(message, "/bot_id");
        String appId = firstOf(text(message, "/app_id"), text(message, "/bot_profile/app_id"));
        String name = firstOf(text(message, "/username"), text(message, "/bot_profile/name"));
        if (!botId.isEmpty() && (appId.isEmpty() || name.isEmpty())) {
            Lookups.Bot bot = event.deadline().await(lookups.bot(botId)).orElse(new Lookups.Bot("", ""));
            appId = firstOf(appId, bot.appId());
            name = firstOf(name, bot.name());
        }
        return Author.app(firstOf(appId, botId, "app"), name, team.agents().keySet());
    }

    private static String displayName(Optional<Lookups.Person> known, String fallback) {
        return known.map(Lookups.Person::name).filter(name -> !name.isEmpty()).orElse(fallback);
    }

    /** Someone paired with several human agents goes by the one in this channel. */
    private Optional<EnsName> pairedWith(String user) {
        Stream<Agent> here = team.channel(event.channel()).stream().flatMap(channel -> channel.agents().stream());
        return Stream.concat(here, team.agents().values().stream())
                .filter(agent -> agent.role() == Role.HUMAN && user.equals(agent.slackUser()))
                .map(Agent::name)
                .findFirst();
    }

    private static String text(JsonNode message, String pointer) {
        return message.at(pointer).asText("");
    }
}
