import { In } from 'typeorm';
import type { Context } from '../../../../core/index.js';
import { sql } from '../../../../platform/database/index.js';
import type { Locale } from '../../../../platform/i18n.js';
import { lockOrganization, MANUAL_ORGANIZATION_ID, removeDocument } from '../../store/index.js';
import { MAIN_EDITION } from '../editions.js';
import { LedgerEntry } from '../entities.js';
import { describeFinding, type Finding } from './finding.js';
import { hashOf, ledgerOf, recordFile } from './ledger.js';
import { loadPages } from './load-pages.js';
import type { Load } from './load.js';
import { MANIFEST } from './manifest.js';

/** Makes the manual follow a folder: what `loadAll` no longer finds in it goes. */
export async function mirror(
  context: Context,
  load: Load,
  loadAll: () => Promise<Finding[]>,
): Promise<Finding[]> {
  await markBuiltIn(context, load);
  const findings = await loadAll();
  for (const finding of findings) if (finding.why) context.log.warn(`manual: ${describeFinding(finding)}`);
  const present = new Set([MANIFEST, ...findings.map(({ name }) => name)]);
  const gone = [...(await ledgerOf(context.db, load.folder)).keys()].filter((name) => !present.has(name));
  if (gone.length > 0) await context.transaction((tx) => withdraw(tx, load.folder, gone));
  return findings;
}

/** The setting may name another folder than it did. A page that an import has written over is the site's. */
async function markBuiltIn({ db }: Context, { folder, builtIn }: Load): Promise<void> {
  await db.run(sql`
    UPDATE documents SET built_in = ${builtIn ?? false}
    WHERE built_in <> ${builtIn ?? false} AND id IN (SELECT document_id FROM manual_files WHERE folder = ${folder})
      AND NOT EXISTS (
        SELECT FROM manual_files file JOIN document_revisions revision USING (document_id)
        WHERE document_id = documents.id AND folder = ${folder} AND starts_with(name, locale || '/')
          AND revision.version > file.version AND origin = 'file')`);
}

export interface GeneratedPage {
  slug: string;
  locale: Locale;
  /** The whole file, front matter included. */
  content: string;
}

/**
 * Makes these the pages of `supplier`. They are read and searched like any other, and nobody can edit them.
 * They are generated only when `sources`, all that they are made from, are not what they were the last time.
 */
export async function supplyPages(
  context: Context,
  supplier: string,
  sources: unknown[],
  generate: () => GeneratedPage[],
): Promise<void> {
  const folder = `generated:${supplier}`;
  const origin = { name: MANIFEST, hash: hashOf(JSON.stringify(sources)) };
  if (await context.db.orm.existsBy(LedgerEntry, { folder, ...origin })) return;
  const files = generate().map(({ slug, locale, content }) => ({
    name: `${locale}/${slug}.md`,
    path: `${slug}.md`,
    locale,
    content: Buffer.from(content),
  }));
  const load: Load = { folder, edition: MAIN_EDITION, mode: 'generated', builtIn: true };
  const findings = await mirror(context, load, () =>
    loadPages(context, load, files, { sections: [], pages: [] }, true),
  );
  if (!findings.some(({ why }) => why))
    await recordFile(context.db, folder, origin, { id: null, version: 0 });
}

/** For files that are not to be public after all. Returns those whose text stays, as its page has other sources. */
export async function withdrawFiles(context: Context, folder: string, names: string[]): Promise<Set<string>> {
  if (names.length === 0) return new Set();
  return context.transaction(async (tx) => {
    const entries = await tx.db.rows<LedgerEntry>(
      sql`SELECT * FROM manual_files WHERE folder = ${folder} AND name = ANY(${names})`,
    );
    await withdraw(tx, folder, names);
    // The ledger keeps what stays, so that the next load says it again.
    const staying = await tx.db.rows<{ name: string }>(sql`
      INSERT INTO manual_files SELECT * FROM json_populate_recordset(NULL::manual_files, ${JSON.stringify(entries)})
      WHERE document_id IN (SELECT id FROM current_documents) RETURNING name`);
    return new Set(staying.map(({ name }) => name));
  });
}

/** A page goes with its last file, unless anyone else has written to it. */
async function withdraw(context: Context, folder: string, names: string[]): Promise<void> {
  const { db } = context;
  await lockOrganization(db, MANUAL_ORGANIZATION_ID);
  const orphans = await db.rows<{ id: number }>(sql`
    SELECT DISTINCT document_id AS id FROM manual_files gone
    WHERE folder = ${folder} AND name = ANY(${names}) AND document_id IS NOT NULL
      AND NOT EXISTS (
        SELECT FROM manual_files WHERE document_id = gone.document_id AND (folder <> ${folder} OR name <> ALL(${names})))
      AND NOT EXISTS (SELECT FROM document_revisions WHERE document_id = gone.document_id AND origin = 'product')`);
  await db.orm.delete(LedgerEntry, { folder, name: In(names) });
  for (const { id } of orphans)
    await removeDocument(context, { id, organization_id: MANUAL_ORGANIZATION_ID });
}
