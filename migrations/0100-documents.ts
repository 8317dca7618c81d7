import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Documents1800000000100 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE organizations (
        id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        slug text NOT NULL UNIQUE,
        name text NOT NULL,
        stored_bytes bigint NOT NULL DEFAULT 0,
        created_at timestamptz(3) NOT NULL DEFAULT now()
      );
      -- The first row, so its id is 1. It has no members and no credentials.
      INSERT INTO organizations (slug, name) VALUES ('manual', 'Manual');

      CREATE TABLE documents (
        id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        organization_id integer NOT NULL REFERENCES organizations ON DELETE CASCADE,
        path text COLLATE "C" NOT NULL,
        slug text COLLATE "C" NOT NULL,
        source_locale text NOT NULL,
        created_at timestamptz(3) NOT NULL DEFAULT now(),
        UNIQUE (organization_id, path),
        UNIQUE (organization_id, slug)
      );

      CREATE TABLE document_revisions (
        id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        document_id integer NOT NULL REFERENCES documents ON DELETE CASCADE,
        locale text NOT NULL,
        version integer NOT NULL,
        content bytea NOT NULL,
        hash_format smallint NOT NULL,
        hash text NOT NULL,
        title text NOT NULL,
        classification text NOT NULL CHECK (classification IN ('public', 'internal', 'confidential', 'restricted')),
        origin text NOT NULL CHECK (origin IN ('product', 'file', 'generated')),
        author_id integer REFERENCES users ON DELETE SET NULL,
        credential_id integer,
        note text,
        created_at timestamptz(3) NOT NULL DEFAULT now(),
        UNIQUE (document_id, locale, version)
      );
      CREATE INDEX ON document_revisions (author_id);

      -- What the current revision of each locale says, kept apart so that lists read no file.
      CREATE TABLE document_texts (
        document_id integer NOT NULL REFERENCES documents ON DELETE CASCADE,
        locale text NOT NULL,
        version integer NOT NULL,
        hash text NOT NULL,
        title text NOT NULL,
        type text,
        tags text[] NOT NULL,
        classification text NOT NULL,
        origin text NOT NULL,
        front_matter jsonb NOT NULL,
        size integer NOT NULL,
        json_size integer NOT NULL,
        wording_hash text NOT NULL,
        wording_version integer NOT NULL,
        source_version integer,
        updated_at timestamptz(3) NOT NULL DEFAULT now(),
        PRIMARY KEY (document_id, locale)
      );

      -- The target is a slug, not an id: a link may be written before its target is.
      CREATE TABLE document_links (
        document_id integer NOT NULL,
        locale text NOT NULL,
        organization_id integer NOT NULL,
        target_slug text COLLATE "C" NOT NULL,
        PRIMARY KEY (document_id, locale, target_slug),
        FOREIGN KEY (document_id, locale) REFERENCES document_texts ON DELETE CASCADE
      );
      CREATE INDEX ON document_links (organization_id, target_slug);

      CREATE VIEW current_documents AS
      SELECT document.id, document.organization_id, document.path, document.slug, document.source_locale,
        document.created_at, text.locale, text.version, text.hash, text.title, text.type, text.tags,
        text.classification, text.origin, text.front_matter, text.size, text.json_size, text.wording_version,
        text.source_version, text.updated_at
      FROM documents document JOIN document_texts text ON text.document_id = document.id;

      CREATE TABLE collections (
        id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        organization_id integer NOT NULL REFERENCES organizations ON DELETE CASCADE,
        slug text NOT NULL,
        name text NOT NULL,
        description text NOT NULL DEFAULT '',
        core_budget integer NOT NULL DEFAULT 32768,
        created_at timestamptz(3) NOT NULL DEFAULT now(),
        updated_at timestamptz(3) NOT NULL DEFAULT now(),
        UNIQUE (organization_id, slug)
      );
      INSERT INTO collections (organization_id, slug, name) VALUES (1, 'manual', 'Manual');

      CREATE TABLE collection_documents (
        collection_id integer NOT NULL REFERENCES collections ON DELETE CASCADE,
        document_id integer NOT NULL REFERENCES documents ON DELETE CASCADE,
        delivery text NOT NULL CHECK (delivery IN ('core', 'reference')),
        added_at timestamptz(3) NOT NULL DEFAULT now(),
        PRIMARY KEY (collection_id, document_id)
      );
      CREATE INDEX ON collection_documents (document_id);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP VIEW current_documents;
      DROP TABLE collection_documents, collections, document_links, document_texts, document_revisions, documents, organizations`);
  }
}
