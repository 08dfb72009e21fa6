-- Its row is the lock under which everything below it changes.
create table conversation (
    id         uuid primary key,
    channel    text        not null,
    thread     text,
    phase      text        not null,
    outcome    text,
    state      text        not null,
    counter    int         not null,
    revision   int         not null,
    check_at   timestamptz,
    delivering boolean     not null,
    created_at timestamptz not null,
    closed_at  timestamptz
);
create unique index conversation_by_thread on conversation (channel, thread) where thread is not null;
create index conversation_by_channel on conversation (channel, id);
create index conversation_open on conversation (id) where closed_at is null;

create table message (
    conversation_id uuid        not null references conversation on delete cascade,
    number          int         not null,
    author_kind     text        not null,
    author_id       text,
    author_name     text,
    author_agent    text,
    audience        text        not null,
    -- Null once deleted. The row stays so that a repeat of the event is still recognised.
    text            text,
    outside_key     text,
    created_at      timestamptz not null,
    primary key (conversation_id, number)
);
create unique index message_by_outside_key on message (outside_key) where outside_key is not null;
create index message_by_author on message (author_id, conversation_id) where author_id is not null;

-- What a message said before the conversation's n-th edit.
create table message_revision (
    conversation_id uuid not null references conversation on delete cascade,
    number          int  not null,
    seq             int  not null,
    text            text not null,
    primary key (conversation_id, number)
);

create table notice (
    conversation_id uuid        not null references conversation on delete cascade,
    number          int         not null,
    after_seq       int         not null,
    text            text        not null,
    created_at      timestamptz not null,
    primary key (conversation_id, number)
);

create table decision (
    conversation_id uuid        not null references conversation on delete cascade,
    number          int         not null,
    reasons         text        not null,
    decided_at      timestamptz not null,
    primary key (conversation_id, number)
);

-- Templates and channel line-ups that traces refer to, each stored once under its hash.
create table trace_text (
    hash uuid primary key,
    text text not null
);

create table turn (
    conversation_id  uuid        not null references conversation on delete cascade,
    number           int         not null,
    agent            text        not null,
    why              text        not null,
    cause_seq        int         not null,
    follows          int         not null,
    ending           text,
    attempts         int         not null,
    errors           text[],
    reply_seq        int         not null,
    unposted_reply   text,
    template_problem text,
    input_tokens     int,
    output_tokens    int,
    due_at           timestamptz not null,
    started_at       timestamptz,
    finished_at      timestamptz,
    -- What the prompt was made from.
    seen_up_to       int,
    revision         int,
    opening_seq      int,
    memory_session   uuid,
    waiting_for      text[],
    scene_time       timestamptz,
    line_up          uuid,
    turn_key         text,
    system_text      uuid,
    turn_text        uuid,
    conclude_text    uuid,
    primary key (conversation_id, number)
);
create index turn_by_agent on turn (agent, conversation_id);

create table template_failure (
    agent   text not null,
    key     text not null,
    hash    uuid not null,
    problem text not null,
    primary key (agent, key)
);

-- The outbox. A row goes once its post is delivered.
create table post (
    conversation_id uuid        not null references conversation on delete cascade,
    number          int         not null,
    seq             int         not null,
    notice          text,
    calls_in        text[]      not null,
    parts_sent      int         not null,
    unsure          boolean     not null,
    parked          boolean     not null,
    cause           text,
    created_at      timestamptz not null,
    primary key (conversation_id, number)
);

-- Channels that have been told that they lack a facilitator.
create table facilitator_request (
    channel text primary key
);

-- db-scheduler's table, once for each of the three schedulers.
create table turn_task (
    task_name            text        not null,
    task_instance        text        not null,
    task_data            bytea,
    execution_time       timestamptz not null,
    picked               boolean     not null,
    picked_by            text,
    last_success         timestamptz,
    last_failure         timestamptz,
    consecutive_failures int,
    last_heartbeat       timestamptz,
    version              bigint      not null,
    priority             smallint,
    primary key (task_name, task_instance)
);
create index on turn_task (execution_time);
create table post_task (like turn_task including all);
create table timer_task (like turn_task including all);
