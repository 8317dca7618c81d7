import type { MigrationInterface, QueryRunner } from 'typeorm';

// Only the manual's passages have `terms`: a knowledge base's are read through their document.
const PASSAGES = `
  CREATE TABLE search_passages (
    id serial PRIMARY KEY,
    entry_id int NOT NULL REFERENCES search_documents ON DELETE CASCADE,
    place int NOT NULL,
    start int NOT NULL,
    depth int NOT NULL,
    opening int NOT NULL,
    length int NOT NULL,
    heading text,
    heading_text text,
    anchor text,
    terms tsvector,
    wording text NOT NULL,
    text text NOT NULL,
    UNIQUE (entry_id, place)
  ) WITH (toast_tuple_target = 8160);
  CREATE INDEX search_passage_terms ON search_passages USING gin (terms)
    WITH (gin_pending_list_limit = 512) WHERE terms IS NOT NULL;
  ALTER TABLE search_passages ALTER terms SET STATISTICS 0;

  CREATE FUNCTION search_passages_holding(query tsquery, most int) RETURNS TABLE (id int, length int)
  LANGUAGE plpgsql STABLE ROWS 20
  SET enable_seqscan = off SET enable_indexscan = off SET plan_cache_mode = force_generic_plan SET jit = off AS $$ BEGIN
    RETURN QUERY SELECT p.id, p.length FROM search_passages p WHERE p.terms @@ query AND p.terms IS NOT NULL LIMIT most;
  END $$;
`;

// The vectors' tables are there only where meaning is on.
const REPLIES = `
  ALTER TABLE search_entries ADD may_settle boolean NOT NULL DEFAULT false;
  DO $$ BEGIN
    IF to_regclass('stoa_meaning.posts') IS NOT NULL THEN
      CREATE TABLE stoa_meaning.replies (
        LIKE stoa_meaning.posts, PRIMARY KEY (entry_id), FOREIGN KEY (entry_id) REFERENCES search_entries ON DELETE CASCADE);
      CREATE INDEX ON stoa_meaning.replies USING hnsw (vector halfvec_ip_ops);
    END IF;
  END $$;
`;

export class Passages1800000000520 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(PASSAGES + REPLIES);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP FUNCTION search_passages_holding;
      DROP TABLE IF EXISTS search_passages, stoa_meaning.replies;
      ALTER TABLE search_entries DROP may_settle`);
  }
}
