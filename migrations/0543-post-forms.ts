import type { MigrationInterface, QueryRunner } from 'typeorm';

export class PostForms1800000000543 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE post_forms (
        space_id int NOT NULL REFERENCES spaces ON DELETE CASCADE,
        kind text NOT NULL,
        title text NOT NULL,
        tags text[] NOT NULL,
        fields jsonb NOT NULL,
        PRIMARY KEY (space_id, kind)
      )
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`DROP TABLE post_forms`);
  }
}
