// Which of the sites that were imported before a folder is. Its path says little: a checkout can lie anywhere.
import { randomUUID } from 'node:crypto';
import type { Context } from '../../../../core/index.js';
import { sql, type Database } from '../../../../platform/database/index.js';
import { slugOf } from '../../store/index.js';
import { ManualSite } from '../entities.js';
import { isPage, lookUpPage } from '../page.js';
import { groupBy } from '../placement.js';
import { hashOf } from './ledger.js';
import type { FileToLoad } from './load-pages.js';
import type { Importer } from './load.js';

const MOST_COMPARED = 40;
/** With so many pages alike, or named alike, it is no accident. */
const ENOUGH_PAGES = 8;

type Origin = Pick<ManualSite, 'path' | 'name'>;

interface Stored {
  id: number;
  brought_by: string;
  path: string;
  /** Of the files that it was loaded from or exported to. */
  hashes: string[];
}

/** Counts of pages: the folder's, the stored site's, those that both have, and of these the alike and the very same. */
type Comparison = Record<'ours' | 'theirs' | 'common' | 'alike' | 'same', number>;

function pairsIn(text: string): Set<string> {
  const words = text.toLowerCase().match(/\p{Ideographic}|[\p{L}\p{N}]+/gu) ?? [];
  return new Set(words.map((word, at) => `${words[at - 1] ?? ''} ${word}`));
}

/** Half of the shorter text's pairs of words are in the other, so a page that grew is still itself. */
function isAlike(one: string, other: string): boolean {
  const [ours, theirs] = [pairsIn(one), pairsIn(other)];
  const shared = [...ours].filter((pair) => theirs.has(pair)).length;
  return shared > 0 && 2 * shared >= Math.min(ours.size, theirs.size);
}

async function compare(db: Database, ours: Map<string, FileToLoad[]>, stored: Stored[]): Promise<Comparison> {
  const theirs = new Map(stored.map(({ path, id }) => [slugOf(path), id]));
  const hashes = new Set(stored.flatMap((page) => page.hashes));
  const common = [...ours.keys()].filter((name) => theirs.has(name));
  const sample = common.filter((_, at) => at % Math.ceil(common.length / MOST_COMPARED) === 0);
  let alike = 0;
  for (const name of sample) {
    const { texts = {} } = (await lookUpPage(db, theirs.get(name) ?? 0)) ?? {};
    if (
      ours
        .get(name)
        ?.some(({ locale, content }) => isAlike(content.toString(), texts[locale]?.file.text ?? ''))
    )
      alike++;
  }
  return {
    ours: ours.size,
    theirs: theirs.size,
    common: common.length,
    alike: alike && (alike * common.length) / sample.length,
    same: [...ours.values()].filter((files) => files.some(({ content }) => hashes.has(hashOf(content))))
      .length,
  };
}

/** Two sites may share a licence and an `index`, and one site may rewrite every page. */
function isSameSite(
  origin: Origin,
  site: Origin,
  { ours, theirs, common, alike, same }: Comparison,
): boolean {
  const half = Math.min(ours, theirs) / 2;
  if (origin.name && site.name) {
    if (origin.name !== site.name) return same > half;
    if (common >= half) return true;
  }
  const keepsItsPages = common >= 0.8 * theirs;
  if (origin.path === site.path && (keepsItsPages || common > Math.max(ours, theirs) / 2)) return true;
  if (same >= half || (alike >= half && (keepsItsPages || alike >= ENOUGH_PAGES))) return true;
  return common >= ENOUGH_PAGES && common >= 0.8 * Math.max(ours, theirs);
}

export async function recogniseSite(
  { db }: Context,
  manual: string,
  origin: Origin,
  files: FileToLoad[],
): Promise<Importer> {
  const stored = await db.rows<Stored>(sql`
    SELECT id, brought_by, substr(path, length(edition) + 1) AS path,
      ARRAY(SELECT hash FROM manual_files WHERE document_id = document.id) AS hashes
    FROM documents document JOIN manual_editions ON prefix = edition
    WHERE ${isPage} AND manual = ${manual} AND brought_by IS NOT NULL ORDER BY is_current, id`);
  const [ours, bySite] = [
    groupBy(files, ({ path }) => slugOf(path)),
    groupBy(stored, ({ brought_by }) => brought_by),
  ];
  const sites = await db.orm.find(ManualSite);
  const kin: (Comparison & { key: string })[] = [];
  for (const site of sites.filter(({ key }) => bySite.has(key))) {
    const comparison = await compare(db, ours, bySite.get(site.key) ?? []);
    if (isSameSite(origin, site, comparison)) kin.push({ ...comparison, key: site.key });
  }
  const [best] = kin.sort((a, b) => b.common - a.common || b.same - a.same);
  // An export that holds several sites is none of them.
  const key = best && (kin.length === 1 || 2 * best.common >= ours.size) ? best.key : randomUUID();
  await db.orm.upsert(ManualSite, { key, ...origin }, ['key']);
  if (!sites.some((site) => site.key === origin.path)) await adoptExport(db, origin.path, key);
  return { key, kin: new Set([key, ...kin.map((site) => site.key)]) };
}

/** An export records under its path which versions it wrote, so that a file edited there may replace them. */
async function adoptExport(db: Database, path: string, key: string): Promise<void> {
  await db.run(sql`
    WITH exported AS (DELETE FROM manual_files WHERE folder = ${path} OR starts_with(folder, ${`${path}#`}) RETURNING *)
    INSERT INTO manual_files (folder, name, hash, document_id, version)
    SELECT ${key} || substr(folder, length(${path}::text) + 1), name, hash, document_id, version FROM exported
    ON CONFLICT (folder, name) DO UPDATE SET hash = excluded.hash, document_id = excluded.document_id, version = excluded.version`);
}
