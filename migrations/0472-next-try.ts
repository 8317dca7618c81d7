import type { MigrationInterface, QueryRunner } from 'typeorm';

export class NextTry1800000000472 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(
      'ALTER TABLE webhook_deliveries ADD next_try_at timestamptz(3), ADD repeats int NOT NULL DEFAULT 0',
    );
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE webhook_deliveries DROP next_try_at, DROP repeats');
  }
}
