import type { MigrationInterface, QueryRunner } from 'typeorm';

export class FormerStaff1800000000421 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(
      'ALTER TABLE audit_entries ADD former_actor jsonb; ALTER TABLE activity ADD former_actor jsonb',
    );
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE audit_entries DROP former_actor; ALTER TABLE activity DROP former_actor');
  }
}
