import type { MigrationInterface, QueryRunner } from 'typeorm';

const LOGGED = `cause IS NULL AND type NOT LIKE '%.created' AND type NOT LIKE 'reaction.%'`;

// A deletion took the reason for hiding from the activity, and left it in the copy.
const REASONS = `
  UPDATE activity a SET reason = (
    SELECT e.details ->> 'reason' FROM audit_entries e
    WHERE e.post_id = a.post_id AND e.comment_id IS NOT DISTINCT FROM a.comment_id AND e.action IN ('post.hide', 'comment.hide')
    ORDER BY abs(extract(epoch FROM e.created_at - a.created_at)) LIMIT 1)
  WHERE type IN ('post.visibility', 'comment.visibility') AND new_value = '"hidden"' AND cause IS NULL AND reason IS NULL;
`;

// The first release also logged staff who retagged a post of their own, or changed its kind. Those entries stay.
const COPIES = `
  DELETE FROM audit_entries e WHERE action ~ '^(post|comment)\\.' AND action NOT LIKE '%.erase_revision'
    AND NOT (action IN ('post.kind', 'post.tags', 'post.title')
      AND actor_id IS NOT DISTINCT FROM (SELECT author_id FROM posts WHERE id = e.post_id));
`;

/** The audit log reads changes to posts and comments from the activity, which holds all that it had copied. */
export class AuditFromActivity1800000000420 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`${REASONS} ${COPIES}
      CREATE INDEX audit_entries_created ON audit_entries (created_at);
      CREATE INDEX activity_logged ON activity (created_at) WHERE ${LOGGED};
      CREATE INDEX activity_logged_type ON activity (type, created_at) WHERE ${LOGGED};
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP INDEX audit_entries_created, activity_logged, activity_logged_type');
  }
}
