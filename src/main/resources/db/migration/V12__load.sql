-- The newest team that the conversation has been run with.
alter table conversation add column team_revision bigint not null default 0;

-- The model, endpoint or channel that had no room for this turn.
alter table turn_task add column waits_for text;
create index turn_task_waiting on turn_task (waits_for, task_instance) where waits_for is not null;

-- These rows may be written before that of a new conversation.
alter table post alter constraint post_conversation_id_fkey deferrable initially deferred;
alter table decision alter constraint decision_conversation_id_fkey deferrable initially deferred;
