alter table users add column disabled boolean not null default false;

-- Browser sessions and one-time links, each known only by a keyed hash of its secret.
create table sign_ins (
    hash       text primary key,
    user_name  text        not null references users,
    expires_at timestamptz not null
);

-- Who a user is elsewhere. A row outlives the disabling of its user, who could otherwise come back as a new one.
create table outside_identities (
    issuer    text not null,
    subject   text not null,
    user_name text not null references users,
    primary key (issuer, subject)
);
