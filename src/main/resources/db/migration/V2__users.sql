create table users (
    name       text primary key,
    operator   boolean     not null,
    created_at timestamptz not null
);

-- Nobody can pass for someone else by changing a letter's case.
create unique index users_name_in_any_case on users (lower(name));

-- A user's token or, when agent is set, the token that this user issued to an agent of theirs.
create table tokens (
    hash       text primary key,
    user_name  text        not null references users,
    agent      text unique,
    created_at timestamptz not null
);

create table audit_log (
    id         bigint generated always as identity primary key,
    actor      text        not null,
    action     text        not null,
    subject    text        not null,
    detail     text        not null,
    created_at timestamptz not null
);
