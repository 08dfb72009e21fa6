alter table agents add column on_chain jsonb;

-- Apart from the agent's row, since it changes twice a minute and the team does not.
create table chain_confirmation (
    agent text primary key references agents on delete cascade,
    read_at timestamptz not null
);
