import type { MigrationInterface, QueryRunner } from 'typeorm';

export class KeptValues1800000000461 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`ALTER TABLE workflow_shares ADD kept json NOT NULL DEFAULT '[]'`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE workflow_shares DROP kept');
  }
}
