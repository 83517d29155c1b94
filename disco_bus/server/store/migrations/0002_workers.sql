-- For a read that names its kinds, which must not walk past the mail that it leaves unread.
CREATE INDEX messages_unread_sorted ON messages (recipient, (
    CASE WHEN kind <> 'note' OR reply_to IS NULL THEN kind
    WHEN sender = 'bus' THEN CASE WHEN details LIKE '%"stops_work"_true%' THEN 'stop' ELSE 'notice' END
    WHEN details LIKE '%"warnings"_["%' THEN 'reply' ELSE 'note' END
), priority, rank, id) WHERE state IN ('SENT', 'DELIVERED') AND held IS NULL AND available_at IS NULL;
