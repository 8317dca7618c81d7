import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Reading1800000000020 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE post_reads (
        user_id int NOT NULL REFERENCES users ON DELETE CASCADE,
        post_id int NOT NULL REFERENCES posts ON DELETE CASCADE,
        last_comment_id int NOT NULL,
        PRIMARY KEY (user_id, post_id)
      );
      CREATE INDEX posts_roadmap ON posts (status, support_count, id) WHERE status IN ('planned', 'in_progress');
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP INDEX posts_roadmap; DROP TABLE post_reads');
  }
}
