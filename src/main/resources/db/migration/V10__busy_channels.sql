alter table conversation
    add column has_person boolean not null default false,
    -- A hash of the app and the text that opened it, by which a repeat of that alert finds it.
    add column alert      uuid,
    add column queued     boolean not null default false,
    add column queued_at  timestamptz;
create index conversation_open_in_channel on conversation (channel) where closed_at is null;
create index conversation_by_alert on conversation (alert) where alert is not null and closed_at is null;
create index conversation_queued on conversation (channel, has_person desc, queued_at) where queued;
create index conversation_once_queued on conversation (channel, queued_at) where queued_at is not null;

-- Which edit its text is from, so that an older one which comes late changes nothing.
alter table message add column version text;

-- Replies that came before their root, and edits and deletions that came before their message.
create table early_arrival (
    channel  text        not null,
    thread   text        not null,
    id       text        not null,
    kind     text        not null,
    incoming text,
    came_at  timestamptz not null,
    primary key (channel, thread, id, kind)
);
create index early_arrival_by_age on early_arrival (came_at);

-- When any node last knew that it could hear the workspace.
create table slack_watch (
    workspace text primary key,
    heard_at  timestamptz not null
);
create table slack_task (like turn_task including all);
