-- Rows now also hold their words' stems. The watcher writes them again in the background.
TRUNCATE search;
UPDATE counters SET searchable = 0;
