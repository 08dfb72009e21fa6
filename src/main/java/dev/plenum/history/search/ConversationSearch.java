package dev.plenum.history.search;

import dev.plenum.core.EnsName;
import dev.plenum.core.Thumb;
import dev.plenum.engine.store.ConversationRows;
import dev.plenum.knowledge.search.Inflections;
import dev.plenum.platform.sql.Sql;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the ids of conversations, newest first, in the caller's transaction. */
@Singleton
class ConversationSearch {
    /** How many conversations a search reads through before it turns to the index of words. */
    static final int RECENT = 2000;

    private static final Pattern BOUND = Pattern.compile("\\?(\\d+)");

    private final Sql sql;

    ConversationSearch(Sql sql) {
        this.sql = sql;
    }

    /**
     * The index of words gives every match, in no order, which is slow for a common word. But a common word fills the
     * page from the recent conversations, so only rare ones get as far as the index.
     */
    List<UUID> find(@Nullable ReadScope reader, ConversationFilter filter, @Nullable UUID before, int limit) {
        sql.planForEachValue();
        String words = filter.words();
        if (words == null) {
            return newest(reader, filter, null, before, limit);
        }
        List<UUID> recent = newest(reader, filter, null, before, RECENT);
        List<UUID> found = holding(words, recent, limit);
        if (found.size() == limit || recent.size() < RECENT) {
            return found;
        }
        List<UUID> older = newest(reader, filter, words, recent.get(RECENT - 1), limit - found.size());
        return Stream.concat(found.stream(), older.stream()).toList();
    }

    private List<UUID> holding(String words, List<UUID> ids, int limit) {
        Select select = new Select();
        return select.run("""
                select c.id from unnest(cast(%s as uuid[])) with ordinality c (id, place)
                where (select bool_or(%s) from message m where m.conversation_id = c.id)
                order by c.place limit %d""".formatted(select.bind(ids), select.holds(words), limit));
    }

    private List<UUID> newest(
            @Nullable ReadScope reader,
            ConversationFilter filter,
            @Nullable String words,
            @Nullable UUID before,
            int limit) {
        Select select = new Select();
        List<String> rights = reader == null ? List.of("true") : rights(select, reader, filter.agent());
        if (rights.isEmpty()) {
            return List.of();
        }
        List<String> conditions = conditions(select, filter, before);
        // Only operators learn of a direct conversation, and a match would give its words away.
        if (reader != null || filter.words() != null) {
            conditions.add("c.chat is null");
        }
        String hits = "";
        if (words != null) {
            hits = "with hit as materialized (select distinct conversation_id from message m where %s) "
                    .formatted(select.holds(words));
            conditions.add("c.id in (select conversation_id from hit)");
        }
        List<String> ways = filter.agent() == null ? List.of("true") : select.waysOfWorking(filter.agent());
        // One query for each right and way, so that each reads its own index in order and stops at the limit.
        // Joined by "or", or by a union inside "in", they would first gather every match.
        List<String> parts = rights.stream()
                .flatMap(right -> ways.stream().map(way -> right + " and " + way))
                .map(choice -> "(select c.id from conversation c where %s and %s order by c.id desc limit %d)"
                        .formatted(choice, String.join(" and ", conditions), limit))
                .toList();
        return select.run("%sselect id from (%s) found order by id desc limit %d"
                .formatted(hits, String.join(" union ", parts), limit));
    }

    private static List<String> rights(Select select, ReadScope reader, @Nullable EnsName wanted) {
        List<String> rights = new ArrayList<>();
        if (!reader.channels().isEmpty()) {

            rights.add("c.channel = any(cast(%s as text[]))".formatted(select.bind(reader.channels())));
        }
        for (String author : reader.authorIds()) {
            rights.add("c.id in (select conversation_id from message where author_id = %s and text is not null)"
                    .formatted(select.bind(author)));
        }
        // Whoever reads through an agent may not learn which other agents took a turn.
        reader.agents().stream()
                .filter(agent -> wanted == null || wanted.equals(agent))
                .forEach(agent -> rights.add(select.tookATurn(agent, ConversationRows.OWNERS_TURN)));
        return rights;
    }

    private static List<String> conditions(Select select, ConversationFilter filter, @Nullable UUID before) {
        List<String> conditions = new ArrayList<>(List.of("c.phase <> 'UNOPENED'"));
        if (before != null) {
            conditions.add("c.id < " + select.bind(before));
        }
        if (filter.channel() != null) {
            conditions.add("c.channel = " + select.bind(filter.channel().value()));
        }

        if (filter.rating() != null) {
            conditions.add("c.id in (select conversation_id from rating where up = %s)"
                    .formatted(select.bind(filter.rating() == Thumb.UP)));
            conditions.add(
                    "(c.chat is null or c.id in (select conversation_id from rating where comment is not null))");
        }
        if (filter.status() != null) {
            conditions.add(
                    switch (filter.status()) {
                        case OPEN -> "c.closed_at is null";
                        case CLOSED -> "c.closed_at is not null";
                        default -> "c.outcome = " + select.bind(filter.status().name());
                    });
        }
        return conditions;
    }

    /** Gathers the values of a query while its text is put together. */
    private final class Select {
        private final List<Object> values = new ArrayList<>();

        String bind(Object value) {
            values.add(value);
            return "?" + values.size();
        }

        /** Other forms of a word are looked for by their beginning, which takes no more storage. */
        String holds(String words) {
            return Stream.of(words.split("(?U)\\s+", -1))
                    .map(this::anyFormOf)
                    .collect(Collectors.joining(" && ", "m.words @@ (", ")"));
        }

        private String anyFormOf(String word) {
            return Stream.concat(
                            Stream.of("plainto_tsquery('message_words', searchable(%s))".formatted(bind(word))),
                            Inflections.beginnings(word).stream()
                                    .map(beginning ->
                                            "to_tsquery('message_words', quote_literal(searchable(%s)) || ':*')"
                                                    .formatted(bind(beginning))))
                    .collect(Collectors.joining(" || ", "(", ")"));
        }

        String tookATurn(EnsName agent, String condition) {
            return "c.id in (select conversation_id from turn where agent = %s and %s)"
                    .formatted(bind(agent.value()), condition);
        }

        List<String> waysOfWorking(EnsName agent) {
            return List.of(
                    tookATurn(agent, "true"),
                    "c.id in (select conversation_id from step where kind = 'SUB_AGENT' and name = %s)"
                            .formatted(bind(agent.value())));
        }

        List<UUID> run(String text) {
            // A condition may stand in the text more than once.
            Matcher bound = BOUND.matcher(text);
            Object[] inOrder = bound.results()
                    .map(one -> values.get(Integer.parseInt(one.group(1)) - 1))
                    .toArray();
            return sql.list(bound.replaceAll("?"), UUID.class, inOrder);
        }
    }
}
