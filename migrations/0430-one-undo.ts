import type { MigrationInterface, QueryRunner } from 'typeorm';

// A sweep keeps its number for callers, and gets an id above every undo's. `sweep_ids` names ids.
const SWEEPS = `
  ALTER TABLE undos DROP CONSTRAINT undos_credential_id_fkey, ALTER credential_id DROP NOT NULL,
    ADD user_id int, ADD sweep_id int, ADD restores boolean NOT NULL DEFAULT false,
    ADD post_count int NOT NULL DEFAULT 0, ADD comment_count int NOT NULL DEFAULT 0;
  UPDATE undos u SET user_id = c.user_id FROM credentials c WHERE c.id = u.credential_id;
  WITH RECURSIVE chain AS (
    SELECT id, FALSE AS restores FROM undos WHERE reverses_id IS NULL
    UNION ALL SELECT u.id, NOT c.restores FROM undos u JOIN chain c ON c.id = u.reverses_id
  ) UPDATE undos u SET restores = c.restores FROM chain c WHERE c.id = u.id;

  CREATE TEMP TABLE shift AS SELECT coalesce(max(id), 0) AS by FROM undos;
  INSERT INTO undos (id, sweep_id, user_id, credential_id, actor_id, post_count, comment_count, created_at)
  SELECT id + by, id, user_id, credential_id, (
    SELECT actor_id FROM audit_entries WHERE user_id = s.user_id AND action = 'member.sweep' AND created_at >= s.created_at
    ORDER BY actor_id IS NOT DISTINCT FROM user_id, id LIMIT 1
  ), post_count, comment_count, created_at FROM sweeps s, shift;
  -- The sweeps of a deleted account are gone, but its texts still name them.
  SELECT setval('undos_id_seq', by + 1 + (
    SELECT coalesce(max(id), 0) FROM (
      SELECT id FROM sweeps UNION ALL SELECT unnest(sweep_ids) FROM posts UNION ALL SELECT unnest(sweep_ids) FROM comments
    ) named), false) FROM shift;
  INSERT INTO undos (sweep_id, user_id, credential_id, reverses_id, restores, created_at)
  SELECT id, user_id, credential_id, id + by, TRUE, undone_at FROM sweeps, shift WHERE undone_at IS NOT NULL;

  ALTER TABLE undos ALTER user_id SET NOT NULL;
  CREATE INDEX undos_user ON undos (user_id);
  ALTER TABLE users ADD bio_hidden boolean NOT NULL DEFAULT false;
  UPDATE users SET bio_hidden = TRUE WHERE id IN (SELECT user_id FROM sweeps WHERE credential_id IS NULL AND undone_at IS NULL);
`;

// What an undo hid last looked like a moderator's own decision, and had dropped the sweeps that covered it.
const texts = (noun: string): string => `
  UPDATE ${noun}s SET sweep_ids = ARRAY(SELECT unnest(sweep_ids) + by) FROM shift WHERE sweep_ids <> '{}';
  WITH last AS (
    SELECT DISTINCT ON (${noun}_id) * FROM activity WHERE type = '${noun}.visibility' ORDER BY ${noun}_id, id DESC
  ) UPDATE ${noun}s w SET held = l.old_value = '"held"', sweep_ids = l.undo_id || ARRAY(
    SELECT s.id + by FROM activity a JOIN sweeps s ON a.old_value @> to_jsonb(s.id), shift
    WHERE a.undo_id = l.undo_id AND a.type = '${noun}.sweep_ids' AND a.${noun}_id = w.id AND s.undone_at IS NULL
  ) FROM last l WHERE l.${noun}_id = w.id AND l.undo_id IS NOT NULL AND l.new_value = '"hidden"' AND w.deleted_at IS NULL;
  CREATE INDEX ${noun}s_swept ON ${noun}s (id) WHERE sweep_ids <> '{}';
`;

export class OneUndo1800000000430 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`${SWEEPS} ${texts('post')} ${texts('comment')} DROP TABLE sweeps, shift`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE sweeps AS
      SELECT u.id, u.user_id, u.credential_id, u.post_count, u.comment_count, u.created_at, r.created_at AS undone_at
      FROM undos u LEFT JOIN undos r ON r.reverses_id = u.id WHERE u.sweep_id IS NOT NULL AND NOT u.restores;
      DELETE FROM undos WHERE sweep_id IS NOT NULL OR credential_id NOT IN (SELECT id FROM credentials);
      ALTER TABLE undos DROP user_id, DROP sweep_id, DROP restores, DROP post_count, DROP comment_count,
        ALTER credential_id SET NOT NULL, ADD FOREIGN KEY (credential_id) REFERENCES credentials ON DELETE CASCADE;
      ALTER TABLE users DROP bio_hidden;
      DROP INDEX posts_swept, comments_swept`);
  }
}
