import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Workflows1800000000050 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- The document is text: jsonb would reorder its keys and refuse an escaped NUL.
      CREATE TABLE workflow_shares (
        post_id int PRIMARY KEY REFERENCES posts ON DELETE CASCADE,
        document text NOT NULL,
        format text NOT NULL,
        node_count int NOT NULL,
        redactions json NOT NULL,
        drawing json NOT NULL
      )
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE workflow_shares');
  }
}
