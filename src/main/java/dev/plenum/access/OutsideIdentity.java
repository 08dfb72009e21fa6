package dev.plenum.access;

import jakarta.persistence.Embeddable;

/** A person as an identity provider knows them. For Slack, the subject is their user id. */
@Embeddable
public record OutsideIdentity(String issuer, String subject) {}
