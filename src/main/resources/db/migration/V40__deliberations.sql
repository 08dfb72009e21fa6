alter table channels add column mode text not null default 'CONVERSATION';
