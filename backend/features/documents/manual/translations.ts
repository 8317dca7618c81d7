import { Invalid, on, type Events } from '../../../core/index.js';
import { sql, type Database } from '../../../platform/database/index.js';
import {
  DocumentText,
  MANUAL_ORGANIZATION_ID,
  revisionContent,
  type CurrentDocument,
} from '../store/index.js';
import { numberOf, statedSourceLocale } from './facts.js';
import type { ManualPage } from './page.js';

type Text = Pick<CurrentDocument, 'locale' | 'source_locale' | 'version' | 'front_matter'>;

/** However a page was saved: settles which language is its source, and dates a new translation from now. */
export const settleTranslations = on('document.saved', async ({ db }, saved) => {
  const { organization_id, document_id } = saved;
  if (organization_id !== MANUAL_ORGANIZATION_ID) return;
  await dateRestoredTranslation(db, saved);
  const texts = await db.rows<Text>(sql`
    SELECT locale, source_locale, version, front_matter FROM current_documents WHERE id = ${document_id} ORDER BY locale`);
  const stated = texts.map(({ front_matter }) => statedSourceLocale(front_matter)).find(Boolean);
  const source =
    texts.find((text) => text.locale === stated) ?? texts.find((text) => text.locale === text.source_locale);
  if (!source || texts.length === 1) return;

  await db.run(sql`
    WITH settled AS (UPDATE documents SET source_locale = ${source.locale} WHERE id = ${document_id})
    UPDATE document_texts
    SET source_version = CASE WHEN locale <> ${source.locale} THEN coalesce(source_version, ${source.version}) END
    WHERE document_id = ${document_id}`);
});

/** An earlier text that is brought back, by a restore or an undo, is as current as it was then. */
async function dateRestoredTranslation(
  db: Database,
  { document_id, locale }: Events['document.saved'],
): Promise<void> {
  await db.run(sql`
    UPDATE document_texts t
    SET earlier_source_versions = earlier_source_versions || jsonb_build_object(version - 1, source_version),
      source_version = coalesce((
        SELECT (t.earlier_source_versions ->> earlier.version::text)::int
        FROM document_revisions latest JOIN document_revisions earlier USING (document_id, locale)
        WHERE (document_id, locale, latest.version) = (t.document_id, t.locale, t.version) AND earlier.version < t.version
          AND ${revisionContent('earlier')} = ${revisionContent('latest')}
        ORDER BY earlier.version DESC LIMIT 1
      ), source_version)
    WHERE document_id = ${document_id} AND locale = ${locale} AND source_version IS NOT NULL`);
}

/** Records which version of the source a translation was made from. The source itself has none. */
export async function markTranslated(
  db: Database,
  { locale }: Pick<CurrentDocument, 'locale'>,
  source: CurrentDocument,
  version: number,
): Promise<void> {
  if (locale === source.locale) return;
  if (version > source.version)
    throw new Invalid('source_version', 'manual:future_source', { version: source.version });
  await db.orm.update(DocumentText, { document_id: source.id, locale }, { source_version: version });
}

/** After files were loaded: a translation reworded together with its source was made from it, unless told otherwise. */
export async function dateLoadedTranslations(
  db: Database,
  before: ManualPage | undefined,
  { source, texts }: ManualPage,
  standing?: 'current' | 'outdated',
): Promise<void> {
  const moved = (text: CurrentDocument, measure: 'version' | 'wording_version'): boolean =>
    text[measure] !== before?.texts[text.locale]?.[measure];
  for (const text of Object.values(texts)) {
    const told = standing && { current: source.version, outdated: 0 }[standing];
    const stated = moved(text, 'version') ? numberOf(text.front_matter, 'source_version') : undefined;
    const together = moved(text, 'wording_version') && moved(source, 'wording_version');
    const version = told ?? stated ?? (together ? source.version : undefined);
    if (version === undefined) continue;
    await markTranslated(db, text, source, Math.min(Math.max(Math.trunc(version), 0), source.version));
  }
}
