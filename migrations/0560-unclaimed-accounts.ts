import type { MigrationInterface, QueryRunner } from 'typeorm';

export class UnclaimedAccounts1800000000560 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE users ADD unclaimed_email text, DROP CONSTRAINT users_kind_check,
        ADD CONSTRAINT users_kind_check CHECK (kind IN ('person', 'imported', 'sample', 'mail')),
        ADD CONSTRAINT users_unclaimed CHECK (unclaimed_email IS NULL OR kind IN ('imported', 'mail'));
      CREATE UNIQUE INDEX users_unclaimed_email ON users (lower(unclaimed_email)) WHERE unclaimed_email IS NOT NULL`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE users DROP unclaimed_email');
  }
}
