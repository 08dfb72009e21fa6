package dev.plenum.template.fields;

import dev.plenum.core.Attachment;
import dev.plenum.core.Author;
import dev.plenum.core.EnsName;
import dev.plenum.core.Message;
import dev.plenum.core.Requester;
import dev.plenum.core.Role;
import freemarker.template.SimpleDate;
import freemarker.template.TemplateDateModel;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** Builds the values that templates read. Every map has a fixed order, so equal inputs render to equal bytes. */
public final class Fields {
    private final Map<EnsName, Map<String, Object>> agents = new LinkedHashMap<>();

    private Fields(List<Profile> profiles) {
        profiles.forEach(profile -> agents.put(profile.name(), agent(profile)));
    }

    /**
     * @param visible the messages that the agent sees
     * @param extraMessages how many more to count than those
     */
    public static Map<String, Object> of(Scene scene, List<Message> visible, int extraMessages) {
        Fields known = new Fields(scene.agents());
        List<Message> messages =
                visible.stream().filter(message -> !message.isNote()).toList();
        List<Message> opening = messages.stream()
                .filter(message -> message.seq() == scene.openingSeq())
                .toList();
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("ConversationId", scene.conversationId().toString());
        fields.put("ChannelDescription", scene.channelDescription());
        fields.put("ChannelMembers", known.members(messages));
        fields.put("ConversationMessageCount", messages.size() + extraMessages);
        fields.put("MemorySessionId", Objects.toString(scene.memorySession(), ""));
        fields.put("InitialRequest", known.request(messages, 0));
        fields.put("LatestRequest", known.request(messages, messages.size() - 1));
        fields.put("CurrentRequest", known.request(opening.isEmpty() ? messages : opening, 0));
        fields.put("Agent", known.member(scene.agent()));
        fields.put("WaitingFor", scene.waitingFor().stream().map(known::member).toList());
        fields.put("Now", time(scene.now()));
        Optional<Requester> requester = Optional.ofNullable(scene.requester());
        fields.put("RequesterName", requester.map(Requester::name).orElse(""));
        fields.put("RequesterTimeZone", requester.map(Requester::timeZone).orElse(""));
        Situation situation = scene.situation();
        fields.put("ChannelName", situation.channelName());
        fields.put("Awaiting", situation.awaiting());
        fields.put("ForcedBy", situation.forcedBy());
        fields.put("CanAnswer", situation.canAnswer());
        fields.put("CanWait", situation.canWait());
        fields.put("IsDirect", situation.isDirect());
        fields.put("IsHosted", situation.isHosted());
        return fields;
    }

    static TemplateDateModel time(Instant instant) {
        return new SimpleDate(Date.from(instant), TemplateDateModel.DATETIME);
    }

    static Map<String, Object> person(String name) {
        Map<String, Object> member = new LinkedHashMap<>();
        member.put("Name", name);
        member.put("IsAgent", false);
        member.put("EnsDomain", "");
        member.put("Owner", "");
        member.put("Addresses", new SortedEntries(Map.of()));
        member.put("Attributes", new SortedEntries(Map.of()));
        return member;
    }

    private static Map<String, Object> agent(Profile profile) {
        Map<String, String> attributes = new HashMap<>(profile.attributes());
        attributes.put("role", profile.role().toString());
        Map<String, Object> member = person(profile.name().shortName());
        member.put("IsAgent", true);
        member.put("EnsDomain", profile.name().value());
        member.put("Owner", profile.owner());
        member.put("Addresses", new SortedEntries(profile.addresses()));
        member.put("Attributes", new SortedEntries(attributes));
        return member;
    }

    private List<Map<String, Object>> members(List<Message> messages) {
        Map<String, Map<String, Object>> people = new LinkedHashMap<>();
        for (Message message : messages) {
            Author author = message.author();
            if (author.kind() == Author.Kind.PERSON && !agents.containsKey(author.agent())) {
                people.computeIfAbsent(author.id(), id -> person(author.name()));
            }
        }
        List<Map<String, Object>> members = new ArrayList<>(agents.values());
        members.addAll(people.values());
        return members;
    }

    private Map<String, Object> request(List<Message> messages, int index) {
        Optional<Message> message = messages.isEmpty() ? Optional.empty() : Optional.of(messages.get(index));
        List<Attachment> files = message.map(Message::attachments).orElse(List.of());
        Map<String, Object> request = new LinkedHashMap<>();
        request.put("Content", message.map(Message::text).orElse(""));
        request.put("Files", files.stream().map(Attachment::name).collect(Collectors.joining(", ")));
        request.put("Author", message.map(Message::author).map(this::member).orElseGet(() -> person("")));
        return request;
    }

    private Map<String, Object> member(Author author) {
        EnsName name = author.agent();
        boolean isAgent = author.kind() == Author.Kind.AGENT || agents.containsKey(name);
        return name != null && isAgent ? member(name) : person(author.name());
    }

    // Of an agent that has left the channel, only the name is known.
    private Map<String, Object> member(EnsName name) {
        Map<String, Object> member = agents.get(name);
        return member != null ? member : agent(new Profile(name, Role.EXPERT, "", Map.of(), Map.of()));
    }
}
