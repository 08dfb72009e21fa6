alter table channels add column slack_connect boolean not null default false;
