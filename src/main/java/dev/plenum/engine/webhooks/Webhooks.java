package dev.plenum.engine.webhooks;

import dev.plenum.core.ChannelId;
import dev.plenum.core.Refusal;
import dev.plenum.platform.sql.Columns;
import dev.plenum.platform.sql.Sql;
import dev.plenum.team.Secret;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.codec.digest.DigestUtils;

/** The stored webhooks. Of a token only the hash is kept. It checks no rights. */
@Singleton
public class Webhooks {

    private static final String SELECT = "select " + Columns.of(Webhook.class) + " from webhook where ";

    private final Sql sql;
    private final Clock clock;

    Webhooks(Sql sql, Clock clock) {
        this.sql = sql;
        this.clock = clock;
    }

    public Webhook add(ChannelId channel, String name, Secret token, String createdBy) {
        Instant now = clock.instant();
        return sql.first(
                        "insert into webhook (id, channel, name, token_hash, created_by, created_at, minute_from)"
                                + " values (?, ?, ?, ?, ?, ?, ?) on conflict do nothing returning *",
                        Webhook.class,
                        UUID.randomUUID(),
                        channel,
                        name,
                        hash(token),
                        createdBy,
                        now,
                        now)
                .orElseThrow(() -> Refusal.conflict(
                        "This channel already has a webhook named " + name + ". Revoke it, or choose another name."));
    }

    public List<Webhook> in(ChannelId channel) {
        return sql.list(SELECT + "channel = ?", Webhook.class, channel);
    }

    public Optional<Webhook> find(UUID id, Secret token) {
        return sql.first(SELECT + "id = ? and token_hash = ?", Webhook.class, id, hash(token));
    }

    public Optional<Webhook> revoke(ChannelId channel, UUID id) {
        return sql.first("delete from webhook where channel = ? and id = ? returning *", Webhook.class, channel, id);
    }

    public void revokeAllIn(ChannelId channel) {
        sql.change("delete from webhook where channel = ?", channel);
    }

    private static String hash(Secret token) {
        return DigestUtils.sha256Hex(token.reveal());
    }
}
