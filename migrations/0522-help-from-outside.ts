import type { MigrationInterface, QueryRunner } from 'typeorm';

export class HelpFromOutside1800000000522 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE site_settings ADD help_origins text[] NOT NULL DEFAULT '{}', ADD public_mcp boolean NOT NULL DEFAULT true`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE site_settings DROP help_origins, DROP public_mcp');
  }
}
