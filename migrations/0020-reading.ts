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
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE post_reads');
  }
}
