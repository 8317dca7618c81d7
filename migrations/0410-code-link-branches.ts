import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CodeLinkBranches1800000000410 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE code_links ADD branch text');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE code_links DROP branch');
  }
}
