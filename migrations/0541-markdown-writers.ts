import type { MigrationInterface, QueryRunner } from 'typeorm';

export class MarkdownWriters1800000000541 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(
      `CREATE TABLE markdown_writers (user_id int PRIMARY KEY REFERENCES users ON DELETE CASCADE)`,
    );
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`DROP TABLE markdown_writers`);
  }
}
