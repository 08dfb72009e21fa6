-- Secrets that an operator pasted, sealed with the secret key.
create table stored_secret (
    name   text primary key,
    sealed text not null
);

-- For the daily charts. Rows arrive in time order, so these cost next to nothing to keep.
create index conversation_by_time on conversation using brin (created_at) with (autosummarize = on);
create index turn_by_time on turn using brin (due_at) with (autosummarize = on);
