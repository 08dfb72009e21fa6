-- One row. A change to the team or the settings locks it first and raises it, so a node can tell
-- with one read whether what it has cached is current.
create table team_revision (
    only_row boolean primary key default true check (only_row),
    revision bigint not null
);
insert into team_revision (revision) values (0);

create table settings (
    key   text primary key,
    value text not null
);

-- URLs are sealed like keys, since some gateways take their key in the query.
create table models (
    name            text primary key,
    provider        text not null,
    model           text not null,
    sealed_base_url text,
    sealed_api_key  text,
    sealed_headers  jsonb not null,
    temperature     double precision,
    context_tokens  integer not null
);

create table agents (
    name                text primary key,
    role                text not null,
    owner               text not null,
    attributes          jsonb not null,
    addresses           jsonb not null,
    model               text references models,
    sealed_endpoint_url text,
    sealed_endpoint_key text,
    endpoint_protocol   text,
    endpoint_model      text,
    persona             jsonb,
    slack_user          text,
    check (model is null or sealed_endpoint_url is null)
);

create table channels (
    id            text primary key,
    description   text,
    slack_purpose text not null,
    agents        text[] not null,
    mention_only  boolean not null,
    all_apps      boolean not null,
    app_ids       text[] not null,
    settings      jsonb not null
);

-- Rows are only ever added. One without content is a return to the default.
create table template_versions (
    id       bigint generated always as identity primary key,
    agent    text not null references agents on delete cascade,
    key      text not null,
    number   integer not null,
    content  text,
    author   text not null,
    saved_at timestamptz not null,
    unique (agent, key, number)
);

create table documents (
    id    bigint generated always as identity primary key,
    agent text not null references agents on delete cascade,
    path  text not null,
    title text not null,
    text  text not null,
    unique (agent, path)
);

-- Keyed digests of what was last applied from a file or the environment, so that it is not applied twice.
create table team_marks (
    name   text primary key,
    digest text not null
);
