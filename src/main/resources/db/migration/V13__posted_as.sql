-- Where a message that Plenum posted stands in its outside thread, so that a shortcut on the post finds it.
alter table message add column posted_as text;
