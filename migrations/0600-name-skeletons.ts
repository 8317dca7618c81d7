import type { MigrationInterface, QueryRunner } from 'typeorm';

export class NameSkeletons1800000000600 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('CREATE TABLE name_skeletons (skeleton text PRIMARY KEY, user_id int NOT NULL)');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE name_skeletons');
  }
}
