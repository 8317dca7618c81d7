import type { MigrationInterface, QueryRunner } from 'typeorm';

// A translation that is already stored cannot have been made from a source that was written after it.
export class EarlierTranslations1800000000400 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE document_texts ADD earlier_source_versions jsonb NOT NULL DEFAULT '{}';
      UPDATE document_texts t SET earlier_source_versions = (
        SELECT jsonb_object_agg(r.version, least(t.source_version, (
          SELECT coalesce(max(s.version), 1) FROM document_revisions s JOIN documents d ON d.id = s.document_id
          WHERE d.id = t.document_id AND s.locale = d.source_locale AND s.created_at <= r.created_at
        )))
        FROM document_revisions r WHERE (r.document_id, r.locale) = (t.document_id, t.locale)
      ) WHERE source_version IS NOT NULL AND version > 1;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE document_texts DROP earlier_source_versions');
  }
}
