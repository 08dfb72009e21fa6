-- English stems with no stop words: a word that is too common in English may be the rare one in another language.
create text search dictionary message_stems (template = snowball, language = english);
create text search configuration message_words (copy = english);
alter text search configuration message_words alter mapping replace english_stem with message_stems;

-- Stored, since a search reads the newest messages one by one. The cut keeps it within a tsvector's size.
alter table message add column words tsvector generated always as (
    case when audience = 'THREAD' then strip(to_tsvector('message_words', left(text, 64000))) end) stored;

-- Whichever write fills the pending list pays for merging it, so the list is short.
create index message_by_words on message using gin (words) with (gin_pending_list_limit = 256);

create index conversation_by_outcome on conversation (outcome, id) where outcome is not null;
