package dev.plenum.access;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "tokens")
class TokenRow {

    @Id
    String hash;

    /** Whose token it is or, for an agent's, the owner who issued it. */
    String userName;

    @Nullable
    String agent;

    Instant createdAt;
}
