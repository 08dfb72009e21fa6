package dev.plenum.access;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;

@Entity
@Table(name = "sign_ins")
class SignInRow {
    @Id
    String hash;

    String userName;

    Instant expiresAt;
}
