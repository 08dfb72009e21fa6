-- A document is kept as it was given, and read into chunks afterwards.
alter table documents
    add column content  bytea,
    add column digest   text    not null default '',
    add column uploaded boolean not null default false,
    add column state    text    not null default 'WAITING',
    add column problem  text    not null default '',
    -- How often reading it has begun. One that brings a node down is not tried for ever.
    add column attempts int     not null default 0,
    add column chunks   int     not null default 0,
    add column embedded int     not null default 0,
    add column embedder text    not null default '';
update documents set content = convert_to(text, 'UTF8');
alter table documents alter column content set not null, drop column text, alter column title set default '';

create table chunk (
    id          bigint generated always as identity primary key,
    document_id bigint not null references documents on delete cascade,
    heading     text   not null,
    page        int    not null,
    text        text   not null,
    vector      bytea
);
create index chunk_by_document on chunk (document_id, id);
