import type { MigrationInterface, QueryRunner } from 'typeorm';

// Why a text is hidden, where no moderator hid it by itself: it awaits approval, or these sweeps cover it.
const hiddenBecause = (table: string): string => `
  ALTER TABLE ${table} ADD held boolean NOT NULL DEFAULT false, ADD sweep_ids int[] NOT NULL DEFAULT '{}';
  CREATE INDEX ${table}_held ON ${table} (id) WHERE held;
`;

export class Moderation1800000000030 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ${hiddenBecause('posts')}
      ${hiddenBecause('comments')}
      CREATE INDEX comments_created ON comments (created_at);
      CREATE INDEX users_staff ON users (role) WHERE role <> 'member';

      CREATE TABLE audit_entries (
        id serial PRIMARY KEY,
        action text NOT NULL,
        actor_id int REFERENCES users ON DELETE SET NULL,
        by_operator boolean NOT NULL,
        user_id int REFERENCES users ON DELETE SET NULL,
        post_id int REFERENCES posts ON DELETE SET NULL,
        comment_id int REFERENCES comments ON DELETE SET NULL,
        details jsonb NOT NULL,
        created_at timestamptz(3) NOT NULL DEFAULT now()
      );
      CREATE INDEX audit_entries_actor ON audit_entries (actor_id, id);
      CREATE INDEX audit_entries_user ON audit_entries (user_id, id);
      CREATE INDEX audit_entries_post ON audit_entries (post_id, id);
      CREATE INDEX audit_entries_action ON audit_entries (action, id);

      CREATE TABLE reports (
        id serial PRIMARY KEY,
        reporter_id int REFERENCES users ON DELETE SET NULL,
        post_id int NOT NULL REFERENCES posts ON DELETE CASCADE,
        comment_id int REFERENCES comments ON DELETE CASCADE,
        reason text NOT NULL,
        details text NOT NULL,
        outcome text NOT NULL DEFAULT 'pending' CHECK (outcome IN ('pending', 'action_taken', 'dismissed')),
        note text NOT NULL DEFAULT '',
        resolver_id int REFERENCES users ON DELETE SET NULL,
        created_at timestamptz(3) NOT NULL DEFAULT now(),
        resolved_at timestamptz(3)
      );
      CREATE INDEX reports_reporter ON reports (reporter_id, id);
      CREATE INDEX reports_post ON reports (post_id);
      CREATE INDEX reports_pending ON reports (id) WHERE outcome = 'pending';

      CREATE TABLE merges (
        duplicate_id int PRIMARY KEY REFERENCES posts ON DELETE CASCADE,
        status_before text NOT NULL
      );
      -- The duplicate's supporters. "added" marks those whose support of the original came from this merge.
      CREATE TABLE merged_supports (
        duplicate_id int NOT NULL REFERENCES merges ON DELETE CASCADE,
        user_id int NOT NULL REFERENCES users ON DELETE CASCADE,
        created_at timestamptz(3) NOT NULL,
        added boolean NOT NULL DEFAULT false,
        PRIMARY KEY (duplicate_id, user_id)
      );

      CREATE TABLE sweeps (
        id serial PRIMARY KEY,
        user_id int NOT NULL REFERENCES users ON DELETE CASCADE,
        credential_id int REFERENCES credentials ON DELETE SET NULL,
        post_count int NOT NULL DEFAULT 0,
        comment_count int NOT NULL DEFAULT 0,
        created_at timestamptz(3) NOT NULL DEFAULT now(),
        undone_at timestamptz(3)
      );
      CREATE INDEX sweeps_user ON sweeps (user_id, id);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE sweeps, merged_supports, merges, reports, audit_entries;
      DROP INDEX comments_created, users_staff;
      ALTER TABLE posts DROP held, DROP sweep_ids;
      ALTER TABLE comments DROP held, DROP sweep_ids;
    `);
  }
}
