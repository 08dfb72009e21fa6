package dev.plenum.engine.webhooks;

import dev.plenum.core.Refusal;
import dev.plenum.engine.intake.AppConversations;
import dev.plenum.platform.sql.Sql;
import dev.plenum.team.settings.Limits;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** Takes a webhook's posts one at a time, under the lock of its row, so that its rate and its keys hold across nodes. */
@Singleton
public class WebhookPosts {

    private static final Duration MINUTE = Duration.ofMinutes(1);
    private static final Duration RECEIPTS_LAST = Duration.ofDays(7);

    public sealed interface Result {}

    /** @param status opened, joined or duplicate */
    public record WebhookReceipt(UUID conversation, String status) implements Result {}

    public record TooMany(int limit, long seconds) implements Result {}

    private record Minute(Instant minuteFrom, int minutePosts) {}

    private final AppConversations conversations;
    private final Limits limits;
    private final Sql sql;
    private final Clock clock;

    WebhookPosts(AppConversations conversations, Limits limits, Sql sql, Clock clock) {
        this.conversations = conversations;
        this.limits = limits;
        this.sql = sql;
        this.clock = clock;
    }

    /** A post that is refused uses up neither its key nor the rate. */
    public Result take(Webhook hook, @Nullable String idempotencyKey, byte[] body) {
        Payload payload = Payload.read(body, limits.webhookText());
        String key = idempotencyKey == null || idempotencyKey.isBlank() ? null : "key " + idempotencyKey;
        return sql.inTransaction(() -> take(hook, key, payload));
    }

    private Result take(Webhook hook, @Nullable String key, Payload payload) {
        Minute minute = sql.first(
                        "select minute_from, minute_posts from webhook where id = ? for no key update",
                        Minute.class,
                        hook.id())
                .orElseThrow(() -> Refusal.notFound("This webhook has just been revoked."));
        Instant now = clock.instant();
        sql.queue(
                "delete from webhook_receipt where webhook_id = ? and created_at < ?",
                hook.id(),
                now.minus(RECEIPTS_LAST));
        Optional<UUID> earlier = recall(hook, key);
        if (earlier.isPresent()) {
            return new WebhookReceipt(earlier.get(), "duplicate");
        }
        Instant end = minute.minuteFrom().plus(MINUTE);
        if (!end.isAfter(now)) {
            minute = new Minute(now, 0);
        } else if (minute.minutePosts() >= limits.webhookRate()) {
            return new TooMany(
                    limits.webhookRate(),
                    Duration.between(now, end).minusNanos(1).toSeconds() + 1);
        }
        sql.queue(
                "update webhook set last_used_at = ?, minute_from = ?, minute_posts = ? where id = ?",
                now,
                minute.minuteFrom(),
                minute.minutePosts() + 1,
                hook.id());
        WebhookReceipt receipt = deliver(hook, payload);
        remember(hook, key, receipt);
        return receipt;
    }

    private WebhookReceipt deliver(Webhook hook, Payload payload) {
        String group = payload.group() == null ? null : "group " + payload.group();
        Optional<UUID> last = payload.resolved() ? recall(hook, group) : Optional.empty();
        if (last.isPresent() && conversations.addTo(last.get(), hook.name(), payload.text())) {
            return new WebhookReceipt(last.get(), "joined");
        }
        AppConversations.Started started =
                conversations.alert(hook.channel(), hook.name(), payload.text(), payload.subject());
        WebhookReceipt receipt = new WebhookReceipt(started.conversation(), started.joined() ? "joined" : "opened");
        remember(hook, group, receipt);
        return receipt;
    }

    private Optional<UUID> recall(Webhook hook, @Nullable String key) {
        return key == null
                ? Optional.empty()
                : sql.first(
                        "select conversation_id from webhook_receipt where webhook_id = ? and hash = ?",
                        UUID.class,
                        hook.id(),
                        DigestUtils.sha256Hex(key));
    }

    private void remember(Webhook hook, @Nullable String key, WebhookReceipt receipt) {
        if (key != null) {
            sql.queue(
                    "insert into webhook_receipt values (?, ?, ?, ?) on conflict (webhook_id, hash) do update"
                            + " set conversation_id = excluded.conversation_id, created_at = excluded.created_at",
                    hook.id(),
                    DigestUtils.sha256Hex(key),
                    receipt.conversation(),
                    clock.instant());
        }
    }
}
