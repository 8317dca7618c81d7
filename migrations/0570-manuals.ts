import type { MigrationInterface, QueryRunner } from 'typeorm';

const view = (more: string): string => `
  CREATE OR REPLACE VIEW current_documents AS
  SELECT document.id, document.organization_id, document.path, document.slug, document.source_locale,
    document.created_at, text.locale, text.version, text.hash, text.title, text.type, text.tags,
    text.classification, text.origin, text.front_matter, text.size, text.json_size, text.wording_version,
    text.source_version, text.updated_at, document.built_in${more}
  FROM documents document JOIN document_texts text ON text.document_id = document.id`;

const TABLES = `
  CREATE TABLE manuals (
    key text PRIMARY KEY,
    title jsonb NOT NULL DEFAULT '{}',
    space_id integer REFERENCES spaces,
    old_root text,
    stamp uuid NOT NULL DEFAULT gen_random_uuid(),
    created_at timestamptz(3) NOT NULL DEFAULT clock_timestamp()
  );
  CREATE TABLE manual_editions (
    prefix text PRIMARY KEY,
    manual text NOT NULL REFERENCES manuals ON DELETE CASCADE,
    release text,
    is_current boolean NOT NULL,
    old_folder text,
    UNIQUE (manual, release)
  );
  CREATE UNIQUE INDEX ON manual_editions (manual) WHERE is_current;
  INSERT INTO manuals (key) VALUES ('main');
  INSERT INTO manual_editions (prefix, manual, is_current) VALUES ('', 'main', true);

  CREATE TABLE manual_sites (key text PRIMARY KEY, path text NOT NULL, name text);
  ALTER TABLE documents ADD edition text NOT NULL DEFAULT '', ADD brought_by text;
  ALTER TABLE manual_sections ADD edition text NOT NULL DEFAULT '' REFERENCES manual_editions ON DELETE CASCADE,
    ADD brought_by text, DROP CONSTRAINT manual_sections_pkey, ADD PRIMARY KEY (edition, key);
  ALTER TABLE manual_images ADD edition text NOT NULL DEFAULT '' REFERENCES manual_editions ON DELETE CASCADE,
    ADD brought_by text, DROP CONSTRAINT manual_images_pkey, ADD PRIMARY KEY (edition, path);
  CREATE INDEX ON manual_redirects (address);
  CREATE INDEX ON manual_files (name);

  ALTER TABLE document_revisions ADD same_as integer REFERENCES document_revisions;
  CREATE INDEX ON document_revisions (same_as) WHERE same_as IS NOT NULL;
  ALTER TABLE document_texts ADD holder_id integer;
  UPDATE document_texts SET holder_id = document_id;
  ALTER TABLE document_texts ALTER holder_id SET NOT NULL;
  CREATE INDEX ON document_texts (holder_id, locale);
  ${view(', document.edition, document.brought_by, text.holder_id')};
`;

// A page that was imported belongs to the folder that wrote it last. An export has no row for manual.yml, and comes last.
const OWNERS = `
  UPDATE documents SET brought_by = (
    SELECT folder FROM manual_files file
    WHERE document_id = documents.id AND folder <> 'docs-content' AND folder NOT LIKE 'generated:%'
    ORDER BY EXISTS (SELECT FROM manual_files WHERE folder = file.folder AND name = 'manual.yml') DESC, version DESC, folder LIMIT 1)
  WHERE organization_id = 1 AND NOT built_in
    AND EXISTS (SELECT FROM document_revisions WHERE document_id = documents.id AND origin = 'file');
  INSERT INTO manual_sites SELECT DISTINCT brought_by, brought_by FROM documents WHERE brought_by IS NOT NULL;
  UPDATE manuals SET old_root = '' WHERE EXISTS (SELECT FROM manual_sites);
  UPDATE manual_sections SET brought_by = (SELECT min(key) FROM manual_sites HAVING count(*) = 1)
  WHERE key NOT LIKE 'stoa/%' AND file_titles <> '{}';
  UPDATE manual_images SET brought_by = (SELECT min(key) FROM manual_sites HAVING count(*) = 1);
`;

const stamping = (table: string, through: string, when = ''): string => `
  CREATE TRIGGER stamp_manual AFTER INSERT OR UPDATE ON ${table} FOR EACH ROW ${when && `WHEN (NEW.${when})`}
    EXECUTE FUNCTION stamp_manual_${through}();
  CREATE TRIGGER stamp_manual_on_delete AFTER DELETE ON ${table} FOR EACH ROW ${when && `WHEN (OLD.${when})`}
    EXECUTE FUNCTION stamp_manual_${through}();`;

// A statement that writes many rows stamps once: its time is part of the stamp, which no other can repeat.
const TRIGGERS = `
  CREATE FUNCTION place_in_edition() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    NEW.edition := coalesce(
      (SELECT prefix FROM manual_editions WHERE starts_with(NEW.slug, prefix) ORDER BY length(prefix) DESC LIMIT 1), '');
    RETURN NEW;
  END $$;
  CREATE TRIGGER place_in_edition BEFORE INSERT OR UPDATE OF slug ON documents FOR EACH ROW
    WHEN (NEW.organization_id = 1) EXECUTE FUNCTION place_in_edition();

  CREATE FUNCTION stamp_manual(edition text) RETURNS void LANGUAGE plpgsql AS $$
  DECLARE fresh uuid := md5(concat(pg_current_xact_id(), statement_timestamp()));
  BEGIN
    UPDATE manuals SET stamp = fresh WHERE key = (SELECT manual FROM manual_editions WHERE prefix = edition) AND stamp <> fresh;
  END $$;
  CREATE FUNCTION stamp_manual_by_edition() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    PERFORM stamp_manual(coalesce(NEW.edition, OLD.edition));
    RETURN NULL;
  END $$;
  CREATE FUNCTION stamp_manual_by_document() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    PERFORM stamp_manual(edition) FROM documents WHERE id = coalesce(NEW.document_id, OLD.document_id) AND organization_id = 1;
    RETURN NULL;
  END $$;
  ${stamping('documents', 'by_edition', 'organization_id = 1')}
  ${['manual_sections', 'manual_images'].map((table) => stamping(table, 'by_edition')).join('')}
  ${['document_texts', 'manual_places', 'manual_redirects'].map((table) => stamping(table, 'by_document')).join('')}
`;

export class Manuals1800000000570 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const step of [TABLES, OWNERS, TRIGGERS]) await runner.query(step);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP FUNCTION place_in_edition, stamp_manual, stamp_manual_by_edition, stamp_manual_by_document CASCADE;
      UPDATE document_revisions revision SET content = held.content FROM document_revisions held WHERE held.id = revision.same_as;
      DROP VIEW current_documents;
      ${view('')};
      ALTER TABLE document_texts DROP holder_id;
      ALTER TABLE document_revisions DROP same_as;
      ALTER TABLE documents DROP edition, DROP brought_by;
      DELETE FROM manual_editions WHERE prefix <> '';
      ALTER TABLE manual_sections DROP edition, DROP brought_by, ADD PRIMARY KEY (key);
      ALTER TABLE manual_images DROP edition, DROP brought_by, ADD PRIMARY KEY (path);
      DROP INDEX manual_redirects_address_idx, manual_files_name_idx;
      DROP TABLE manual_sites, manual_editions, manuals`);
  }
}
