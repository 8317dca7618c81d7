import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Notifications1800000000031 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- Only what a member chose. Who follows a post by default is worked out from the post.
      CREATE TABLE follows (
        post_id int NOT NULL REFERENCES posts ON DELETE CASCADE,
        user_id int NOT NULL REFERENCES users ON DELETE CASCADE,
        following boolean NOT NULL,
        created_at timestamptz(3) NOT NULL DEFAULT now(),
        PRIMARY KEY (post_id, user_id)
      );
      CREATE INDEX follows_user ON follows (user_id);

      -- A post's or comment's text is never copied here: it is read when it is shown or mailed.
      CREATE TABLE notifications (
        id serial PRIMARY KEY,
        user_id int NOT NULL REFERENCES users ON DELETE CASCADE,
        kind text NOT NULL,
        cause text NOT NULL,
        actor_id int REFERENCES users ON DELETE SET NULL,
        post_id int REFERENCES posts ON DELETE CASCADE,
        comment_id int REFERENCES comments ON DELETE CASCADE,
        organization_id int,
        classifications text[] NOT NULL,
        path text NOT NULL,
        title text,
        detail text,
        mail_due boolean NOT NULL,
        created_at timestamptz(3) NOT NULL DEFAULT now(),
        read_at timestamptz(3),
        UNIQUE (cause, user_id)
      );
      CREATE INDEX notifications_inbox ON notifications (user_id, id);
      CREATE INDEX notifications_unread ON notifications (user_id, id) WHERE read_at IS NULL;
      CREATE INDEX notifications_post ON notifications (post_id, comment_id);
      CREATE INDEX notifications_actor ON notifications (actor_id);

      CREATE TABLE mail_preferences (
        user_id int PRIMARY KEY REFERENCES users ON DELETE CASCADE,
        muted_topics text[] NOT NULL
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE mail_preferences, notifications, follows');
  }
}
