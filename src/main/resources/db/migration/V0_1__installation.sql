-- One row. The fingerprint tells whether a node has this database's secret key, and does not reveal it.
create table installation (
    id              boolean primary key default true check (id),
    key_fingerprint bytea not null
);
