import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Reviews1800000000480 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE proposals ADD hunk_places jsonb NOT NULL DEFAULT '[]';
      ALTER TABLE import_drafts ADD edition text;
      CREATE TABLE document_moves (
        former_slug text NOT NULL,
        document_id int NOT NULL REFERENCES documents ON DELETE CASCADE,
        PRIMARY KEY (former_slug, document_id)
      );
      CREATE INDEX document_moves_document ON document_moves (document_id);
      CREATE INDEX document_texts_sources ON document_texts USING gin ((front_matter -> 'sources'));

      CREATE TABLE attachment_pages (
        attachment_id text NOT NULL REFERENCES attachments ON DELETE CASCADE,
        document_id int NOT NULL REFERENCES documents ON DELETE CASCADE,
        locale text NOT NULL,
        PRIMARY KEY (attachment_id, document_id, locale)
      );
      CREATE INDEX attachment_pages_document ON attachment_pages (document_id);
      INSERT INTO attachment_pages
      SELECT DISTINCT u.attachment_id, p.document_id, p.locale FROM proposals p
      JOIN attachment_uses u ON u.post_id = p.source_post_id AND strpos(p.content, u.attachment_id) > 0
      JOIN posts ON posts.id = u.post_id AND posts.hidden_at IS NULL AND NOT posts.confidential
      LEFT JOIN comments ON comments.id = u.comment_id
      WHERE p.document_id IS NOT NULL AND p.resulting_version IS NOT NULL AND comments.hidden_at IS NULL;
    `);
    const proposals = (await runner.query('SELECT id FROM proposals WHERE content IS NOT NULL')) as {
      id: number;
    }[];
    for (const { id } of proposals) {
      const { placesOf, splitHunks } = await import('../backend/features/documents/store/hunks.js');
      const [{ base, content }] = (await runner.query(
        `SELECT r.content AS base, p.content FROM proposals p LEFT JOIN document_revisions r
           ON (r.document_id, r.locale, r.version) = (p.document_id, p.locale, p.base_version)
         WHERE p.id = $1`,
        [id],
      )) as [{ base: Buffer | null; content: string }];
      const places = placesOf(splitHunks(base?.toString() ?? '', content));
      await runner.query('UPDATE proposals SET hunk_places = $2 WHERE id = $1', [id, JSON.stringify(places)]);
    }
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE proposals DROP hunk_places;
      ALTER TABLE import_drafts DROP edition;
      DROP TABLE document_moves, attachment_pages;
      DROP INDEX document_texts_sources;
    `);
  }
}
