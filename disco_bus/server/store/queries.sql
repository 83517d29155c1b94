-- The queries that every engine shares. `:name` is a parameter, `IN :name` takes a list,
-- and `{message}` stands for the columns of a Message.

-- name: counters
SELECT message_id, seq, commits, directory_version, searchable FROM counters WHERE id = 1;

-- name: agents
SELECT profile FROM agents WHERE version > :after;

-- name: messages
SELECT {message} FROM messages m WHERE m.id IN :ids;

-- name: messages_by_key
SELECT {message} FROM messages m WHERE m.key IN :keys AND m.key IS NOT NULL;

-- name: highest_keys
SELECT (SELECT max(key) FROM messages WHERE key >= :first AND key < :beyond AND key IS NOT NULL),
    (SELECT max(read_key) FROM messages WHERE read_key >= :first AND read_key < :beyond AND read_key IS NOT NULL);

-- name: free_key
UPDATE messages SET key = NULL WHERE id = :id;

-- name: messages_by_read_key
SELECT {message} FROM messages m WHERE m.read_key IN :keys AND m.read_key IS NOT NULL;

-- name: bodies
SELECT id, body FROM bodies WHERE id IN :ids;

-- name: body_starts
SELECT id, substr(body, 1, :length) FROM bodies WHERE id IN :ids;

-- name: mailboxes
SELECT agent, {mailbox} FROM mailboxes WHERE agent IN :agents;

-- name: all_mailboxes
SELECT agent, {mailbox} FROM mailboxes;

-- name: busy_mailboxes
SELECT agent, {mailbox} FROM mailboxes WHERE sent + delivered + owed + awaiting > 0;

-- name: unread
-- In the order that mail is handed out, from just after a place in that order.
SELECT {message} FROM messages m
WHERE m.recipient = :agent AND m.state IN ('SENT', 'DELIVERED') AND m.held IS NULL AND m.available_at IS NULL
  AND (m.expires_at IS NULL OR m.expires_at > :now) AND (m.priority, m.rank, m.id) > (:priority, :rank, :id)
ORDER BY m.priority, m.rank, m.id LIMIT :limit;

-- name: unread_of_sort
SELECT {message} FROM messages m
WHERE m.recipient = :agent AND m.state IN ('SENT', 'DELIVERED') AND m.held IS NULL AND m.available_at IS NULL
  AND (m.expires_at IS NULL OR m.expires_at > :now) AND (
    CASE WHEN m.kind <> 'note' OR m.reply_to IS NULL THEN m.kind
    WHEN m.sender = 'bus' THEN CASE WHEN m.details LIKE '%"stops_work"_true%' THEN 'stop' ELSE 'notice' END
    WHEN m.details LIKE '%"warnings"_["%' THEN 'reply' ELSE 'note' END
  ) = :sort AND (m.priority, m.rank, m.id) > (:priority, :rank, :id)
ORDER BY m.priority, m.rank, m.id LIMIT :limit;

-- name: owed
SELECT {message} FROM messages m
WHERE m.recipient = :agent AND m.kind = 'request' AND m.ended_at IS NULL AND m.held IS NULL AND m.id > :after
ORDER BY m.id LIMIT :limit;

-- name: in_hand
-- Notes stay PICKED_UP for good, so the index of states is kept out of it.
SELECT {message} FROM messages m
WHERE m.recipient = :agent AND m.kind = 'request' AND m.ended_at IS NULL AND m.state || '' = 'PICKED_UP'
ORDER BY m.id LIMIT :limit;

-- name: awaiting
SELECT {message} FROM messages m
WHERE m.sender = :agent AND m.kind = 'request' AND m.ended_at IS NULL AND m.id > :after
ORDER BY m.id LIMIT :limit;

-- name: count_awaiting
SELECT count(*) FROM messages WHERE sender = :agent AND kind = 'request' AND ended_at IS NULL AND id > :after;

-- name: oldest_owed
SELECT agent, (
    SELECT created_at FROM messages WHERE recipient = agent AND kind = 'request' AND ended_at IS NULL AND held IS NULL
    ORDER BY id LIMIT 1
) FROM mailboxes WHERE agent IN :agents;

-- name: oldest_unread
SELECT created_at FROM messages WHERE state = :state AND held IS NULL AND available_at IS NULL ORDER BY id LIMIT 1;

-- name: delegated
-- The requests that an agent made in answer to a message, and that have given it no answer.
SELECT {message} FROM messages m
WHERE m.reply_to = :id AND m.reply_to IS NOT NULL AND m.kind = 'request' AND m.sender = :agent
  AND (m.ended_at IS NULL OR m.state = 'FAILED')
ORDER BY m.id LIMIT :limit;

-- name: questions
-- What others asked of an agent about its request. The two ranges pass over its own follow-ups, which may be many.
SELECT {message} FROM messages m WHERE m.id IN (
    SELECT id FROM messages WHERE reply_to = :id AND reply_to IS NOT NULL AND kind = 'request' AND sender < :agent
    UNION ALL
    SELECT id FROM messages WHERE reply_to = :id AND reply_to IS NOT NULL AND kind = 'request' AND sender > :agent
) AND m.recipient || '' = :agent ORDER BY m.id LIMIT :limit;

-- name: last_changes
-- The newest of these events of each message, and of the `asking` events of the requests made in answer to it.
SELECT id, max(seq), max(at) FROM (
    SELECT e.message_id AS id, e.seq, e.at FROM events e
    WHERE e.message_id IN :ids AND e.type IN :types AND e.seq + 0 <= :upto
    UNION ALL
    SELECT m.reply_to, e.seq, e.at FROM messages m CROSS JOIN events e
    WHERE m.reply_to IN :ids AND m.reply_to IS NOT NULL AND m.kind = 'request'
    AND e.message_id = m.id AND e.type IN :asking AND e.seq + 0 <= :upto
) AS changes GROUP BY id;

-- name: pushable
SELECT {message} FROM messages m WHERE m.recipient = :agent AND m.push_at = 0 AND (m.expires_at IS NULL OR m.expires_at > :now)
ORDER BY m.priority, m.rank, m.id LIMIT :limit;

-- name: claimed
SELECT {message} FROM messages m WHERE m.state = 'SENT' AND m.claimed_until IS NOT NULL;

-- name: in_state
SELECT {message} FROM messages m WHERE m.state = :state AND m.recipient = :agent AND m.id > :after
ORDER BY m.id LIMIT :limit;

-- name: due
SELECT {message} FROM messages m WHERE m.due_at <= :now AND m.due_at IS NOT NULL ORDER BY m.due_at LIMIT :limit;

-- name: timed
SELECT {message} FROM messages m WHERE m.due_at IS NOT NULL;

-- name: any_history
SELECT 1 WHERE EXISTS (SELECT 1 FROM messages) OR EXISTS (SELECT 1 FROM events) OR EXISTS (SELECT 1 FROM files);

-- name: any_mail
SELECT 1 WHERE EXISTS (SELECT 1 FROM messages) OR EXISTS (SELECT 1 FROM files);

-- name: forget_all_events
DELETE FROM events;

-- name: last_logged_at
SELECT at FROM events ORDER BY seq DESC LIMIT 1;

-- name: next_id
SELECT min(id) FROM messages WHERE id > :after;

-- name: next_seq
SELECT min(seq) FROM events WHERE seq > :after;

-- name: previous_seq
SELECT max(seq) FROM events WHERE seq <= :upto;

-- name: next_due
SELECT min(due_at) FROM messages WHERE due_at IS NOT NULL;

-- name: thread_starts
SELECT {message} FROM messages m WHERE m.id > :after AND m.id <= :upto AND m.reply_to IS NULL;

-- name: thread_replies
SELECT {message} FROM messages m WHERE m.thread_id > :after AND m.thread_id <= :upto AND m.reply_to IS NOT NULL;

-- name: ids_sent_before
-- Unlike `ids_between`, it looks at one row for each end. A clock that was set back can only make it miss a few.
SELECT (SELECT min(id) FROM messages),
    (SELECT id FROM messages WHERE created_at < :before ORDER BY created_at DESC, id DESC LIMIT 1);

-- name: first_id_since
SELECT id FROM messages WHERE created_at >= :since ORDER BY created_at, id LIMIT 1;

-- name: fates_from
SELECT kind, state, outcome, created_at, ended_at FROM messages WHERE id >= :first ORDER BY id LIMIT :limit;

-- name: fates_of
SELECT kind, state, outcome, created_at, ended_at FROM messages WHERE id IN :ids;

-- name: fates_with_outcome
SELECT kind, state, outcome, created_at, ended_at FROM messages
WHERE outcome <> 'done' AND outcome = :value AND id >= :first ORDER BY id LIMIT :limit;

-- name: fates_in_state
SELECT kind, state, outcome, created_at, ended_at FROM messages
WHERE state = :value AND id >= :first ORDER BY id LIMIT :limit;

-- name: forget_messages
DELETE FROM messages WHERE id IN :ids;

-- name: forget_bodies
DELETE FROM bodies WHERE id IN :ids;

-- name: forget_events
DELETE FROM events WHERE message_id IN :ids;

-- name: forget_records
-- A space whose name ends in `.message` is keyed by a message's number.
DELETE FROM records WHERE space IN :spaces AND key IN :keys;

-- name: next_space
SELECT min(space) FROM records WHERE space > :after;

-- name: events_of_messages
SELECT {event} FROM events e WHERE e.message_id IN :ids ORDER BY e.seq;

-- name: every_message
SELECT {message} FROM messages m WHERE m.id > :after ORDER BY m.id LIMIT :limit;

-- name: unsearchable
SELECT id, kind, created_at, subject, size FROM messages WHERE id > :after ORDER BY id LIMIT :limit;

-- name: bodies_between
SELECT id, body FROM bodies WHERE id > :after AND id <= :upto;

-- name: parties_between
SELECT id, sender, recipient FROM messages WHERE id > :after AND id <= :upto ORDER BY id;

-- name: ids_between
-- `+ 0` keeps the planner on the index of times instead of walking the table in id order.
SELECT min(id + 0), max(id + 0) FROM messages WHERE created_at BETWEEN :since AND :until;

-- name: seqs_between
SELECT min(seq + 0), max(seq + 0) FROM events WHERE at BETWEEN :since AND :until;

-- name: events_of
SELECT {event} FROM events e WHERE e.message_id BETWEEN :first AND :last ORDER BY e.message_id, e.seq;

-- name: latest_events_of
SELECT {event} FROM events e WHERE e.message_id = :id AND e.type <> 'output' ORDER BY e.seq DESC LIMIT :limit;

-- name: latest_output_of
SELECT data FROM events WHERE message_id = :id AND type = 'output' ORDER BY seq DESC LIMIT :limit;

-- name: event_data
SELECT seq, data FROM events WHERE seq IN :seqs;

-- name: parties
SELECT e.type, m.id, m.thread_id, m.sender, m.recipient FROM events e LEFT JOIN messages m ON m.id = e.message_id
WHERE e.seq > :after AND e.seq <= :upto;

-- name: count_events
SELECT e.type, CASE
    WHEN m.sender = 'bus' OR (e.type IN ('sent', 'cancelled') AND e.data LIKE '%"quiet"_true%') THEN 'notice'
    WHEN m.details LIKE '%"publication"_%' THEN 'copy' ELSE m.kind
END, count(*) FROM events e LEFT JOIN messages m ON m.id = e.message_id
WHERE e.seq > :after AND e.seq <= :upto GROUP BY 1, 2;

-- name: count_by_recipient
SELECT m.recipient, e.type, count(*), sum(CASE
    WHEN e.type = 'failed' AND e.data NOT LIKE '%"quiet"_true%' THEN 1
    WHEN e.type = 'replied' AND e.data LIKE '%"outcome"_"error"%' THEN 1 ELSE 0
END) FROM events e JOIN messages m ON m.id = e.message_id
WHERE e.seq > :after AND e.seq <= :upto AND e.type IN ('delivered', 'picked_up', 'replied', 'failed')
    AND m.sender <> 'bus' AND (m.kind <> 'reply' OR e.type = 'failed') GROUP BY 1, 2;

-- name: subscribers
SELECT DISTINCT agent FROM subscriptions WHERE interest IN :interests;

-- name: interests
SELECT interest FROM subscriptions WHERE agent = :agent AND interest > :after ORDER BY interest LIMIT :limit;

-- name: count_subscriptions
SELECT count(*) FROM subscriptions WHERE agent = :agent;

-- name: following_the_bus
-- '/' comes just after '.'.
SELECT 1 FROM subscriptions WHERE interest >= 'bus.' AND interest < 'bus/' LIMIT 1;

-- name: subscribe
INSERT INTO subscriptions (agent, interest) VALUES (:agent, :interest) ON CONFLICT DO NOTHING;

-- name: unsubscribe
DELETE FROM subscriptions WHERE agent = :agent AND interest = :interest;

-- name: unsubscribe_all
DELETE FROM subscriptions WHERE agent IN :agents;

-- name: cursors
SELECT name, seq FROM cursors;

-- name: enrol
INSERT INTO cursors (name, seq) VALUES (:name, :seq) ON CONFLICT (name) DO NOTHING;

-- name: move_cursor
UPDATE cursors SET seq = :seq WHERE name = :name AND seq < :seq;

-- name: move_all_cursors
UPDATE cursors SET seq = :seq;

-- name: lease
SELECT term, beat FROM leases WHERE role = :role;

-- name: save_lease
INSERT INTO leases (role, term, beat) VALUES (:role, :term, :beat)
ON CONFLICT (role) DO UPDATE SET term = excluded.term, beat = excluded.beat;

-- name: record
SELECT value FROM records WHERE space = :space AND key = :key;

-- name: records_under
SELECT key, value FROM records WHERE space = :space AND key IN :keys;

-- name: records
SELECT key, value FROM records WHERE space = :space AND key >= :first AND key < :beyond ORDER BY key;

-- name: every_record
SELECT space, key, value FROM records WHERE (space, key) > (:space, :key) ORDER BY space, key LIMIT :limit;

-- name: delete_records
DELETE FROM records WHERE space = :space AND key IN :keys;
