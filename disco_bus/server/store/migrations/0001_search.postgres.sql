-- The text arrives already split into words. An array of them has none of tsvector's limits on size and position.
CREATE TABLE search (
    id INTEGER PRIMARY KEY,
    words TEXT NOT NULL
);
CREATE INDEX search_words ON search USING gin (string_to_array(words, ' '));

-- SQLite finds an agent's mail through its search index instead.
CREATE INDEX messages_sender ON messages (sender, id);
CREATE INDEX messages_recipient ON messages (recipient, id);

-- The version stands where nothing else's could.
CREATE TABLE disco_bus_schema (version INTEGER NOT NULL);
INSERT INTO disco_bus_schema VALUES (0);
