create table tool_sources (
    name           text primary key,
    sealed_url     text,
    command        text[]  not null,
    sealed_secrets jsonb   not null,
    signature      jsonb,
    approval       boolean not null
);
alter table agents add column abilities jsonb;
alter table models add column tool_calls text not null default 'NATIVE';

alter table turn add column hosting uuid;
alter table post add column approval uuid;

-- What a turn has done so far. Another attempt goes on from here.
create table step (
    conversation_id uuid        not null references conversation on delete cascade,
    turn            int         not null,
    key             text        not null,
    place           bigint generated always as identity,
    kind            text        not null,
    agent           text        not null,
    name            text        not null,
    input           text        not null,
    output          text        not null,
    status          text        not null,
    input_tokens    int,
    output_tokens   int,
    started_at      timestamptz not null,
    changed_at      timestamptz not null,
    approval        uuid,
    decided_by      text,
    primary key (conversation_id, turn, key)
);
create unique index step_by_approval on step (approval) where approval is not null;
create index step_waiting on step (conversation_id) where status = 'WAITING';

-- A session is the conversations in which an agent used it. It holds no text, so what is deleted there is forgotten.
create table memory (
    agent           text        not null references agents on delete cascade,
    conversation_id uuid        not null references conversation on delete cascade,
    session         uuid        not null,
    channel         text        not null,
    name            text,
    up_to           int         not null,
    used_at         timestamptz not null,
    primary key (conversation_id, agent)
);
create index memory_by_session on memory (agent, session, used_at);
create index memory_by_use on memory (agent, used_at);

create table summary (
    conversation_id uuid not null references conversation on delete cascade,
    agent           text not null,
    up_to           int  not null,
    text            text not null,
    primary key (conversation_id, agent)
);
-- Its last message when someone asked for it to be summarised.
alter table conversation add column summary_wanted_at int not null default 0;
