import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Attachments1800000000051 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE attachments (
        id text PRIMARY KEY,
        owner_id int REFERENCES users ON DELETE SET NULL,
        filename text NOT NULL,
        type text NOT NULL,
        size int NOT NULL,
        touched_at timestamptz(3) NOT NULL DEFAULT now()
      );
      CREATE INDEX attachments_owner ON attachments (owner_id);

      -- With no comment, it is the post's own text that links to the file.
      CREATE TABLE attachment_uses (
        attachment_id text NOT NULL REFERENCES attachments ON DELETE CASCADE,
        post_id int NOT NULL REFERENCES posts ON DELETE CASCADE,
        comment_id int REFERENCES comments ON DELETE CASCADE,
        UNIQUE NULLS NOT DISTINCT (post_id, comment_id, attachment_id)
      );
      CREATE INDEX attachment_uses_attachment ON attachment_uses (attachment_id);
      CREATE INDEX attachment_uses_comment ON attachment_uses (comment_id) WHERE comment_id IS NOT NULL;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE attachment_uses, attachments');
  }
}
