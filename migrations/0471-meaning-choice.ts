import type { MigrationInterface, QueryRunner } from 'typeorm';

export class MeaningChoice1800000000471 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE site_settings ADD search_by_meaning boolean NOT NULL DEFAULT false');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE site_settings DROP search_by_meaning');
  }
}
