-- A wallet can sign in, and own an agent, without a user. A row of sign_ins with neither is a used challenge.
alter table sign_ins alter column user_name drop not null, add column wallet text;
alter table tokens alter column user_name drop not null, add column wallet text;

-- Each request reads its user's wallets.
create index outside_identities_by_user on outside_identities (user_name);
