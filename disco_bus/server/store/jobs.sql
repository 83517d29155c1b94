-- The queries for chains and for records that are timers, written as in queries.sql.

-- name: wake_steps_after
UPDATE dependencies SET due_at = :now WHERE input_id = :id AND due_at IS NULL;

-- name: wake_step
UPDATE dependencies SET due_at = :now WHERE step_id = :id AND due_at IS NULL;

-- name: settle_steps
UPDATE dependencies SET due_at = NULL WHERE step_id IN :ids AND due_at IS NOT NULL;

-- name: link_step
INSERT INTO dependencies (input_id, step_id) VALUES (:input, :step) ON CONFLICT DO NOTHING;

-- name: steps_due
SELECT step_id FROM dependencies WHERE due_at IS NOT NULL ORDER BY due_at, step_id LIMIT :limit;

-- name: next_step_due
SELECT min(due_at) FROM dependencies WHERE due_at IS NOT NULL;

-- name: needed_inputs
-- Those that a step still waits for, is being worked on with, or would need for a retry.
SELECT {message} FROM messages m WHERE m.id IN :ids AND EXISTS (
    SELECT 1 FROM dependencies d CROSS JOIN messages step
    WHERE d.input_id = m.id AND step.id = d.step_id AND step.state NOT IN ('REPLIED', 'CANCELLED')
);

-- name: forget_steps
DELETE FROM dependencies WHERE step_id IN :ids;

-- name: held_for
SELECT {message} FROM messages m
WHERE m.recipient = :agent AND m.held IN ('paused', 'suspended', 'budget') AND m.held = :held AND m.id > :after
ORDER BY m.id LIMIT :limit;

-- name: records_due
SELECT space, key FROM records WHERE due_at <= :now AND due_at IS NOT NULL ORDER BY due_at LIMIT :limit;

-- name: record_if_due
SELECT value FROM records WHERE space = :space AND key = :key AND due_at + 0 <= :now;

-- name: put_off_record
UPDATE records SET due_at = :until WHERE space = :space AND key = :key AND due_at + 0 IS NOT NULL;

-- name: next_record_due
SELECT min(due_at) FROM records WHERE due_at IS NOT NULL;

-- name: wake_records
UPDATE records SET due_at = :now WHERE due_at IS NOT NULL;

-- name: records_after
SELECT key, value FROM records WHERE space = :space AND key > :after AND key < :beyond ORDER BY key LIMIT :limit;

-- name: records_ending
SELECT key, value FROM records WHERE space = :space AND substr(key, length(key) + 1 - :length) = :ending LIMIT 2;

-- name: count_records
SELECT count(*) FROM records WHERE space = :space AND key >= :first AND key < :beyond;

-- name: leased_notes
SELECT {message} FROM messages m
WHERE m.due_at IS NOT NULL AND m.recipient || '' = :agent AND m.lease_until IS NOT NULL AND m.kind <> 'request' LIMIT :limit;
