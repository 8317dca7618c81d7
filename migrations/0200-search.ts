import type { MigrationInterface, QueryRunner } from 'typeorm';

// No foreign keys: an entry that vanished by cascade would stay in the term counts and in Meilisearch.
// Terms that fit a page are stored uncompressed, as ranking reads them several times over.
const TABLES = `
  CREATE TABLE search_entries (
    id serial PRIMARY KEY,
    post_id int NOT NULL,
    comment_id int,
    title_length int NOT NULL,
    length int NOT NULL,
    terms tsvector NOT NULL
  ) WITH (toast_tuple_target = 8160);
  CREATE UNIQUE INDEX search_entries_text ON search_entries (post_id, coalesce(comment_id, 0));
  CREATE INDEX search_post_terms ON search_entries USING gin (terms)
    WITH (gin_pending_list_limit = 512) WHERE comment_id IS NULL;
  CREATE INDEX search_comment_terms ON search_entries USING gin (terms)
    WITH (gin_pending_list_limit = 512) WHERE comment_id IS NOT NULL;

  CREATE TABLE search_documents (
    id serial PRIMARY KEY,
    document_id int NOT NULL,
    locale text NOT NULL,
    generated boolean NOT NULL,
    terms tsvector NOT NULL,
    UNIQUE (document_id, locale)
  );
  CREATE INDEX search_document_terms ON search_documents USING gin (terms) WITH (gin_pending_list_limit = 512);

  -- The planner is never shown the words, so statistics on them would only make ANALYZE slow.
  ALTER TABLE search_entries ALTER terms SET STATISTICS 0;
  ALTER TABLE search_documents ALTER terms SET STATISTICS 0;

  CREATE TABLE search_terms (
    term text COLLATE "C" PRIMARY KEY,
    posts int NOT NULL,
    texts int NOT NULL
  ) WITH (fillfactor = 70);

  CREATE TABLE search_term_changes (
    id bigserial PRIMARY KEY,
    terms tsvector NOT NULL,
    posts int NOT NULL,
    texts int NOT NULL
  ) WITH (toast_tuple_target = 8160);

  CREATE TABLE search_outbox (
    id bigserial PRIMARY KEY,
    entry_id int NOT NULL
  );

  CREATE TABLE search_mirror (
    sole boolean PRIMARY KEY DEFAULT true CHECK (sole),
    index_name text NOT NULL DEFAULT 'stoa_none',
    revision int NOT NULL DEFAULT 0,
    holder uuid,
    held_until timestamptz(3)
  );
  INSERT INTO search_mirror DEFAULT VALUES;

  CREATE TABLE search_misses (
    id serial PRIMARY KEY,
    query text NOT NULL UNIQUE,
    count int NOT NULL DEFAULT 1,
    last_at timestamptz(3) NOT NULL DEFAULT now()
  );
`;

// Each is called many times in one query. The settings pin it to the index, which the planner
// passes over when a table looks small, unaware of what it costs to unpack every long text.
const ON_THE_INDEX = `LANGUAGE plpgsql STABLE ROWS 20
  SET enable_seqscan = off SET enable_indexscan = off SET plan_cache_mode = force_generic_plan SET jit = off`;

const FUNCTIONS = `
  CREATE FUNCTION search_entries_holding(query tsquery, most int, in_comments boolean)
  RETURNS TABLE (id int, post_id int, length int) ${ON_THE_INDEX} AS $$ BEGIN
    RETURN QUERY SELECT e.id, e.post_id, e.length FROM search_entries e
      WHERE e.terms @@ query AND e.comment_id IS NULL LIMIT most;
    IF in_comments THEN
      RETURN QUERY SELECT e.id, e.post_id, e.length FROM search_entries e
        WHERE e.terms @@ query AND e.comment_id IS NOT NULL LIMIT most;
    END IF;
  END $$;

  CREATE FUNCTION search_documents_holding(query tsquery) RETURNS SETOF int ${ON_THE_INDEX} AS $$ BEGIN
    RETURN QUERY SELECT id FROM search_documents WHERE terms @@ query;
  END $$;
`;

export class Search1800000000200 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(TABLES + FUNCTIONS);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP FUNCTION search_entries_holding, search_documents_holding;
      DROP TABLE search_misses, search_mirror, search_outbox, search_term_changes, search_terms, search_documents,
        search_entries;
    `);
  }
}
