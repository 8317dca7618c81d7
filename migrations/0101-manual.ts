import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Manual1800000000101 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE manual_sections (
        key text PRIMARY KEY,
        position integer,
        file_titles jsonb NOT NULL DEFAULT '{}',
        edited_titles jsonb NOT NULL DEFAULT '{}'
      );

      -- What each file of a folder held when it was last loaded or written, and which version that was.
      CREATE TABLE manual_files (
        folder text NOT NULL,
        name text NOT NULL,
        hash text NOT NULL,
        document_id integer REFERENCES documents ON DELETE SET NULL,
        version integer NOT NULL,
        PRIMARY KEY (folder, name)
      );
      CREATE INDEX ON manual_files (document_id);

      CREATE TABLE manual_images (path text PRIMARY KEY, hash text NOT NULL, content bytea NOT NULL);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE manual_images, manual_files, manual_sections');
  }
}
