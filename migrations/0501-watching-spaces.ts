import type { MigrationInterface, QueryRunner } from 'typeorm';

const allowing = (subjects: string): string =>
  `ALTER TABLE watches DROP CONSTRAINT watches_subject_check, ADD CONSTRAINT watches_subject_check CHECK (subject IN (${subjects}))`;

export class WatchingSpaces1800000000501 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(allowing(`'tag', 'kind', 'all', 'space'`));
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`DELETE FROM watches WHERE subject = 'space'; ${allowing(`'tag', 'kind', 'all'`)}`);
  }
}
