import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ImportedForums1800000000610 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // No foreign keys: what was deleted here must not come back with the next run.
    await runner.query(`
      CREATE TABLE imported_spaces (
        id serial PRIMARY KEY,
        source text NOT NULL,
        key text NOT NULL,
        slug text NOT NULL,
        space_id int NOT NULL,
        is_known boolean NOT NULL,
        access jsonb
      );
      CREATE TABLE imported_groups (
        source text NOT NULL,
        key text NOT NULL,
        group_id int NOT NULL,
        subjects text[] NOT NULL,
        PRIMARY KEY (source, key)
      );
      CREATE TABLE departed_people (issuer text NOT NULL, subject text NOT NULL, PRIMARY KEY (issuer, subject));
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE departed_people, imported_groups, imported_spaces');
  }
}
