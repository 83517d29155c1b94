-- Columns hold only integers and text, so one set of queries serves every engine.
-- Times are milliseconds since the epoch.

-- One row. Every batch begins by locking it, so ids and `seq` become visible in order and are never reused.
CREATE TABLE counters (
    id INTEGER PRIMARY KEY,
    message_id INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    commits INTEGER NOT NULL,
    directory_version INTEGER NOT NULL
);
INSERT INTO counters VALUES (1, 0, 0, 0, 0);

-- `id` is the name in lower case. `profile` is JSON: settings, card, token hashes.
CREATE TABLE agents (
    id TEXT PRIMARY KEY,
    profile TEXT NOT NULL
);

CREATE TABLE messages (
    id INTEGER PRIMARY KEY,
    sender TEXT NOT NULL,
    recipient TEXT NOT NULL,
    subject TEXT NOT NULL,
    kind TEXT NOT NULL,
    state TEXT NOT NULL,
    priority INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    thread_id INTEGER NOT NULL,
    size INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    attempt INTEGER NOT NULL,
    reply_to INTEGER,
    outcome TEXT,
    held TEXT,
    delivered_at INTEGER,
    picked_up_at INTEGER,
    ended_at INTEGER,
    key TEXT,
    fingerprint INTEGER,
    read_key TEXT,
    push_at INTEGER,
    claimed_until INTEGER,
    available_at INTEGER,
    lease_until INTEGER,
    alarm_at INTEGER,
    expires_at INTEGER,
    late TEXT,
    details TEXT,
    due_at INTEGER
);

-- The key comes first: our clients' keys grow with time, so new entries share a page however large the table is.
CREATE UNIQUE INDEX messages_key ON messages (key, sender) WHERE key IS NOT NULL;
CREATE INDEX messages_read_key ON messages (read_key) WHERE read_key IS NOT NULL;
CREATE INDEX messages_unread ON messages (recipient, priority, rank, id)
    WHERE state IN ('SENT', 'DELIVERED') AND held IS NULL AND available_at IS NULL;
CREATE INDEX messages_pushable ON messages (recipient, priority, rank, id) WHERE push_at = 0;
CREATE INDEX messages_owed ON messages (recipient, id) WHERE kind = 'request' AND ended_at IS NULL;
CREATE INDEX messages_awaiting ON messages (sender, id) WHERE kind = 'request' AND ended_at IS NULL;
CREATE INDEX messages_thread ON messages (thread_id, id) WHERE reply_to IS NOT NULL;
CREATE INDEX messages_state ON messages (state, id);
CREATE INDEX messages_created ON messages (created_at, id);
CREATE INDEX messages_late ON messages (id) WHERE late IS NOT NULL;
CREATE INDEX messages_outcome ON messages (outcome, id) WHERE outcome <> 'done';
CREATE INDEX messages_due ON messages (due_at) WHERE due_at IS NOT NULL;

-- JSON text.
CREATE TABLE bodies (
    id INTEGER PRIMARY KEY,
    body TEXT NOT NULL
);

CREATE TABLE events (
    seq INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    type TEXT NOT NULL,
    message_id INTEGER,
    actor TEXT NOT NULL,
    data TEXT
);
CREATE INDEX events_message ON events (message_id, seq);
CREATE INDEX events_at ON events (at, seq);

-- Running totals of `messages`, which `verify` recounts.
CREATE TABLE mailboxes (
    agent TEXT PRIMARY KEY,
    unread INTEGER NOT NULL,
    owed INTEGER NOT NULL,
    awaiting INTEGER NOT NULL,
    received INTEGER NOT NULL,
    sent INTEGER NOT NULL,
    delivered INTEGER NOT NULL,
    picked_up INTEGER NOT NULL,
    replied INTEGER NOT NULL,
    failed INTEGER NOT NULL,
    cancelled INTEGER NOT NULL
);

-- `interest` is a channel pattern, or a filter such as `from:sensor-01`.
CREATE TABLE subscriptions (
    agent TEXT NOT NULL,
    interest TEXT NOT NULL,
    PRIMARY KEY (agent, interest)
);
CREATE INDEX subscriptions_interest ON subscriptions (interest, agent);

-- How far each follower has read the log.
CREATE TABLE cursors (
    name TEXT PRIMARY KEY,
    seq INTEGER NOT NULL
);

-- Which watcher runs a follower. `term` fences a leader that was replaced; `beat` shows that it is alive.
CREATE TABLE leases (
    role TEXT PRIMARY KEY,
    term INTEGER NOT NULL,
    beat INTEGER
);

-- What a way in or out must remember, such as a post that is not yet confirmed. `value` is JSON.
CREATE TABLE records (
    space TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (space, key)
);
