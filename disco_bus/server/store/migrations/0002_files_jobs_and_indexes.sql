-- For a read that names its kinds, which must not walk past the mail that it leaves unread.
CREATE INDEX messages_unread_sorted ON messages (recipient, (
    CASE WHEN kind <> 'note' OR reply_to IS NULL THEN kind
    WHEN sender = 'bus' THEN CASE WHEN details LIKE '%"stops_work"_true%' THEN 'stop' ELSE 'notice' END
    WHEN details LIKE '%"warnings"_["%' THEN 'reply' ELSE 'note' END
), priority, rank, id) WHERE state IN ('SENT', 'DELIVERED') AND held IS NULL AND available_at IS NULL;

-- For `why` and A2A tasks, which must not walk a whole thread.
CREATE INDEX messages_asked ON messages (reply_to, sender, id) WHERE reply_to IS NOT NULL AND kind = 'request';

-- The `directory_version` of an agent's last change, so that other watchers read only what has changed.
ALTER TABLE agents ADD COLUMN version INTEGER NOT NULL DEFAULT 0;
CREATE INDEX agents_version ON agents (version);

-- The search index has every message up to this id.
ALTER TABLE counters ADD COLUMN searchable INTEGER NOT NULL DEFAULT 0;
UPDATE counters SET searchable = message_id;

-- For the later success that ends an error's trouble.
CREATE INDEX messages_done ON messages (recipient, sender, subject, ended_at) WHERE kind = 'request' AND outcome = 'done';
-- For the last day's errors, without a walk through all the earlier ones.
CREATE INDEX messages_errors ON messages (ended_at) WHERE kind = 'request' AND outcome = 'error';

-- A file's bytes. `sha256` is NULL while they arrive, and once they are unwanted; `due_at` is then when they go.
CREATE TABLE contents (
    id TEXT PRIMARY KEY,
    sha256 TEXT,
    size INTEGER NOT NULL,
    due_at INTEGER
);
CREATE UNIQUE INDEX contents_sha256 ON contents (sha256) WHERE sha256 IS NOT NULL;
CREATE INDEX contents_due ON contents (due_at) WHERE due_at IS NOT NULL;

-- Every chunk but the last is 512 KiB.
CREATE TABLE chunks (
    content TEXT NOT NULL,
    n INTEGER NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (content, n)
);

-- One row: the running total of `contents.size`.
CREATE TABLE storage (bytes INTEGER NOT NULL);
INSERT INTO storage VALUES (0);

-- `owner_since` is its uploader's `first_id`. `due_at` is when it is removed, unless a message carries it.
CREATE TABLE files (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    media_type TEXT NOT NULL,
    size INTEGER NOT NULL,
    sha256 TEXT NOT NULL,
    owner TEXT NOT NULL,
    owner_since INTEGER NOT NULL,
    uploaded_at INTEGER NOT NULL,
    due_at INTEGER
);
CREATE INDEX files_sha256 ON files (sha256);
CREATE INDEX files_due ON files (due_at) WHERE due_at IS NOT NULL;

CREATE TABLE attachments (
    file_id TEXT NOT NULL,
    message_id INTEGER NOT NULL,
    PRIMARY KEY (file_id, message_id)
);

-- Mail that waits for its agent, apart from the steps and delayed mail that may far outnumber it.
CREATE INDEX messages_held ON messages (recipient, held, id) WHERE held IN ('paused', 'suspended', 'budget');

-- The inputs of each step in a chain. `due_at` is set when its step must be looked at again.
CREATE TABLE dependencies (
    input_id INTEGER NOT NULL,
    step_id INTEGER NOT NULL,
    due_at INTEGER,
    PRIMARY KEY (input_id, step_id)
);
CREATE INDEX dependencies_step ON dependencies (step_id);
CREATE INDEX dependencies_due ON dependencies (due_at, step_id) WHERE due_at IS NOT NULL;

-- For a record that is a timer, such as a schedule.
ALTER TABLE records ADD COLUMN due_at INTEGER;
CREATE INDEX records_due ON records (due_at) WHERE due_at IS NOT NULL;
