-- The last day on which an app's message was answered with the notice that the channel's budget is spent.
create table budget_notice (
    channel text primary key,
    day date not null
);
