import type { MigrationInterface, QueryRunner } from 'typeorm';

export class LinkedAt1800000000411 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE posts ADD linked_at timestamptz(3);
      CREATE INDEX posts_linked ON posts (linked_at) WHERE linked_at IS NOT NULL;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE posts DROP linked_at');
  }
}
