import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CatchingUp1800000000592 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE read_marks (
        user_id int PRIMARY KEY REFERENCES users ON DELETE CASCADE,
        read_until timestamptz(3) NOT NULL,
        last_comment_id int NOT NULL
      );
      CREATE TABLE board_visits (
        user_id int PRIMARY KEY REFERENCES users ON DELETE CASCADE,
        seen_at timestamptz(3) NOT NULL,
        last_visit_at timestamptz(3)
      );
      CREATE INDEX comments_edited ON comments (post_id, edited_at) WHERE edited_at IS NOT NULL;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE read_marks, board_visits; DROP INDEX comments_edited');
  }
}
