// Undoes an administrator's token's edits of the manual, as new revisions: the history stays whole.
import { hasRole, type Context, type Member } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { translate } from '../../../platform/i18n.js';
import {
  MANUAL_ORGANIZATION_ID,
  revisionContent,
  saveRevision,
  type CurrentDocument,
  type DocumentRevision,
} from '../../documents/store/index.js';
import { Undo, type Outcome, type Undoing } from './undo.js';

type Revision = Pick<DocumentRevision, 'version' | 'credential_id' | 'created_at' | 'content'>;

type Page = Pick<CurrentDocument, 'locale' | 'slug' | 'path' | 'title' | 'version'> & { document_id: number };

/** Each with `last`, the latest version that is to be undone. */
async function pagesOf({ db }: Context, { undo, since }: Undoing): Promise<(Page & { last: number })[]> {
  const reversed = undo.reverses_id && (await db.orm.findOneByOrFail(Undo, { id: undo.reverses_id }));
  const made = reversed
    ? sql`SELECT * FROM json_to_recordset(${JSON.stringify(reversed.pages)}) AS m (document_id int, locale text, made int)`
    : sql`
      SELECT document_id, locale, max(version) AS made FROM document_revisions
      WHERE credential_id = ${undo.credential_id} AND created_at >= ${since} GROUP BY 1, 2`;
  return db.rows(sql`
    SELECT t.document_id, t.locale, d.slug, d.path, t.title, t.version, m.made AS last
    FROM (${made}) m JOIN document_texts t USING (document_id, locale) JOIN documents d ON d.id = t.document_id
    WHERE d.organization_id = ${MANUAL_ORGANIZATION_ID} ORDER BY 1, 2`);
}

async function undoPage(
  tx: Context<Member>,
  { undo, since, dry_run }: Undoing,
  page: Page & { last: number },
): Promise<Partial<Outcome> | undefined> {
  const { document_id, locale, path, version, last } = page;
  const revision = (version: number): Promise<Revision | undefined> =>
    tx.db.first<Revision>(sql`
      SELECT version, credential_id, created_at, ${revisionContent('r')} AS content FROM document_revisions r
      WHERE document_id = ${document_id} AND locale = ${locale} AND version = ${version}`);
  const isToUndo = ({ credential_id, created_at }: Revision): boolean =>
    !undo.reverses_id && credential_id === undo.credential_id && created_at >= since;
  let before = await revision(last - 1);
  while (before && isToUndo(before)) before = await revision(before.version - 1);
  const [now, left] = [await revision(version), await revision(last)];

  if (!before) return { reason: 'cannot_hide' };
  if (!now || !left || now.content.equals(before.content)) return undefined;
  if (!now.content.equals(left.content)) return { reason: 'changed_since' };
  if (!hasRole(tx.actor.user, 'admin')) return { reason: 'not_allowed' };
  if (dry_run) return {};
  const note = translate(tx.locale, 'manual:restored_note', { version: before.version });
  await saveRevision(tx, {
    organization_id: MANUAL_ORGANIZATION_ID,
    path,
    locale,
    content: before.content,
    base_version: version,
    note,
  });
  undo.pages.push({ document_id, locale, made: version + 1 });
  return {};
}

export async function undoInManual(tx: Context<Member>, undoing: Undoing): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const page of await pagesOf(tx, undoing)) {
    const outcome = await undoPage(tx, undoing, page);
    if (outcome) outcomes.push({ ...outcome, field: 'page', slug: page.slug, title: page.title });
  }
  return outcomes;
}
