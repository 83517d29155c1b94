-- A view of the index's words, in order. It stores nothing.
CREATE VIRTUAL TABLE search_words USING fts5vocab(search, instance);
