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
