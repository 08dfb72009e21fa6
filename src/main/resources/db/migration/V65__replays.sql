-- The agents whose turns are being replayed on a model. A row that a crash leaves behind lapses.
create table replay_lease (
    agent text primary key,
    until timestamptz not null
);
