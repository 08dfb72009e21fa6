alter table models add column input_price numeric, add column output_price numeric;

alter table turn drop column input_tokens, drop column output_tokens;
drop index turn_by_time;

-- The agent is the turn's own, or a sub-agent.
create table turn_cost (
    conversation_id  uuid    not null references conversation on delete cascade,
    turn             int     not null,
    agent            text    not null,
    input_tokens     bigint  not null,
    output_tokens    bigint  not null,
    money            numeric not null,
    estimated_tokens bigint  not null,
    unpriced_tokens  bigint  not null,
    primary key (conversation_id, turn, agent)
);

-- The same charges by day (UTC), which outlive their conversations.
create table day_cost (
    day              date    not null,
    channel          text    not null,
    agent            text    not null,
    -- Each database connection adds to rows of its own, so no transaction waits for another.
    writer           int     not null,
    input_tokens     bigint  not null,
    output_tokens    bigint  not null,
    money            numeric not null,
    estimated_tokens bigint  not null,
    unpriced_tokens  bigint  not null,
    primary key (day, channel, agent, writer)
);
