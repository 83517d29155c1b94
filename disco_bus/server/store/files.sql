-- The queries about files, written as in queries.sql.

-- name: files
SELECT {file} FROM files f WHERE f.id IN :ids;

-- name: every_file
SELECT {file} FROM files f WHERE f.id > :after ORDER BY f.id LIMIT :limit;

-- name: save_file
INSERT INTO files (id, name, media_type, size, sha256, owner, owner_since, uploaded_at, due_at)
VALUES (:id, :name, :media_type, :size, :sha256, :owner, :owner_since, :uploaded_at, :due_at)
ON CONFLICT (id) DO UPDATE SET uploaded_at = excluded.uploaded_at,
    due_at = CASE WHEN files.due_at IS NOT NULL THEN excluded.due_at END;

-- name: keep_files
UPDATE files SET due_at = NULL WHERE id IN :ids AND due_at IS NOT NULL;

-- name: detach
DELETE FROM attachments WHERE file_id IN :files AND message_id IN :ids;

-- name: let_files_go
UPDATE files SET due_at = uploaded_at + :kept
WHERE id IN :files AND NOT EXISTS (SELECT 1 FROM attachments WHERE file_id = files.id);

-- name: files_due
SELECT id, sha256 FROM files WHERE due_at <= :now AND due_at IS NOT NULL ORDER BY due_at LIMIT :limit;

-- name: delete_files
DELETE FROM files WHERE id IN :ids;

-- name: let_contents_go
UPDATE contents SET sha256 = NULL, due_at = :unwanted
WHERE sha256 IN :hashes AND sha256 IS NOT NULL AND NOT EXISTS (SELECT 1 FROM files WHERE sha256 = contents.sha256);

-- name: next_file_due
SELECT (SELECT min(due_at) FROM files WHERE due_at IS NOT NULL),
    (SELECT min(due_at) FROM contents WHERE due_at IS NOT NULL);

-- name: content_with
SELECT id FROM contents WHERE sha256 = :sha256 AND sha256 IS NOT NULL;

-- name: content
SELECT size, due_at FROM contents WHERE id = :id;

-- name: contents_due
SELECT id, size FROM contents WHERE due_at <= :now AND due_at IS NOT NULL ORDER BY due_at LIMIT :limit;

-- name: save_content
INSERT INTO contents (id, size, due_at) VALUES (:id, :size, :due_at)
ON CONFLICT (id) DO UPDATE SET size = excluded.size, due_at = excluded.due_at;

-- name: seal_content
UPDATE contents SET sha256 = :sha256, due_at = NULL WHERE id = :id;

-- name: give_up_content
UPDATE contents SET due_at = :unwanted WHERE id = :id AND sha256 IS NULL;

-- name: delete_content
DELETE FROM contents WHERE id = :id;

-- name: chunk
SELECT data FROM chunks WHERE content = :id AND n = :n;

-- name: save_chunk
INSERT INTO chunks (content, n, data) VALUES (:id, :n, :data);

-- name: delete_chunks
DELETE FROM chunks WHERE content = :id AND n >= :first;

-- name: stored_bytes
SELECT bytes FROM storage;

-- name: counted_bytes
SELECT CAST(coalesce(sum(size), 0) AS BIGINT) FROM contents;

-- name: add_to_storage
UPDATE storage SET bytes = bytes + :bytes;

-- name: carriers
SELECT message_id FROM attachments WHERE file_id = :id AND message_id IN :ids;

-- name: pin
INSERT INTO attachments (file_id, message_id) VALUES (:id, :holder) ON CONFLICT DO NOTHING;
