package dev.plenum.access;

import java.time.Instant;

/** A person's account. One who is not an operator is a member. */
public record User(String name, boolean operator, boolean disabled, Instant createdAt) {

    Caller caller() {
        return operator ? new Caller.Operator(name) : new Caller.Member(name);
    }
}
