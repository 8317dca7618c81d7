import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ForumImport1800000000052 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // The first two have no foreign keys: what was deleted here must not come back with the next run.
    await runner.query(`
      CREATE TABLE imported_posts (
        source text NOT NULL,
        key text NOT NULL,
        post_id int NOT NULL,
        title_hash text NOT NULL,
        written_at timestamptz(3),
        PRIMARY KEY (source, key, post_id)
      );

      CREATE TABLE imported_comments (
        post_id int NOT NULL,
        key text NOT NULL,
        comment_id int NOT NULL,
        PRIMARY KEY (post_id, key)
      );

      -- A text, with no comment the post's own, that names a post by the number it had at its source.
      CREATE TABLE imported_references (
        id serial PRIMARY KEY,
        source text NOT NULL,
        key text NOT NULL,
        post_id int NOT NULL,
        comment_id int
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE imported_references, imported_comments, imported_posts');
  }
}
