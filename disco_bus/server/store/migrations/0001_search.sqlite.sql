-- `rowid` is the message's id. The text arrives already split into words, and only the index is kept.
CREATE VIRTUAL TABLE search USING fts5(words, content='', columnsize=0, tokenize='ascii');
-- Every commit adds a small segment. Merging more of them at a time rewrites each word fewer times.
INSERT INTO search (search, rank) VALUES ('automerge', 8);
