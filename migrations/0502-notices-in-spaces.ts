import type { MigrationInterface, QueryRunner } from 'typeorm';

export class NoticesInSpaces1800000000502 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE notifications ADD space_id int REFERENCES spaces ON DELETE CASCADE');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE notifications DROP space_id');
  }
}
