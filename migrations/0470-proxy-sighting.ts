import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ProxySighting1800000000470 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // Unlogged, so that no backup carries one machine's surroundings to another.
    await runner.query(
      'CREATE UNLOGGED TABLE proxy_sightings (https boolean PRIMARY KEY, seen_at timestamptz(3) NOT NULL)',
    );
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE proxy_sightings');
  }
}
