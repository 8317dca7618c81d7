import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Gaps1800000000521 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE search_misses ALTER query DROP NOT NULL,
        ADD post_id int UNIQUE REFERENCES posts ON DELETE CASCADE,
        ADD document_id int UNIQUE REFERENCES documents ON DELETE CASCADE,
        ADD helped int NOT NULL DEFAULT 0,
        ADD CONSTRAINT search_misses_subject CHECK (num_nonnulls(query, post_id, document_id) = 1);
      CREATE TABLE search_solved (day date PRIMARY KEY, count int NOT NULL)`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE search_solved;
      DELETE FROM search_misses WHERE query IS NULL;
      ALTER TABLE search_misses DROP post_id, DROP document_id, DROP helped, ALTER query SET NOT NULL`);
  }
}
