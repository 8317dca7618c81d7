import { prepared, sql, type Database } from '../../../platform/database/index.js';
import type { Query } from '../text/query.js';
import { MOST_TERMS, weigh } from './question.js';
import { bestOf } from './rank.js';
import { termsIn, unpackWording } from './wording.js';

export interface Place {
  id: number;
  heading: string | null;
  heading_text: string | null;
  anchor: string | null;
  /** In the document's plain text. */
  start: number;
  end?: number;
}

export const fragmentOf = (anchor: string | null): string => (anchor ? `#${encodeURIComponent(anchor)}` : '');

/**
 * The passage of each entry that is closest to a query. Words are weighed within that document alone. Where it has none
 * of them, `start` says which passage is meant.
 */
export async function bestPassages(
  db: Database,
  { text, needs }: Query,
  entries: { entry: number; start?: number }[],
): Promise<(Place | undefined)[]> {
  const rows = await db.rows<Place & { entry_id: number; wording: string }>(
    prepared(sql`
    SELECT id, entry_id, heading, heading_text, anchor, start, wording FROM search_passages
    WHERE entry_id = ANY((SELECT ${entries.map(({ entry }) => entry)}::int[])::int[]) ORDER BY entry_id, place`),
  );
  const meant = needs.flatMap(({ corrections, compounds }) => [
    ...termsIn(corrections.flat().join(' ')),
    ...compounds.flat().map(({ stem }) => stem),
  ]);
  const prefixes = needs.filter(({ prefix }) => prefix).map(({ spelling }) => spelling);
  const asked = [...termsIn(text).slice(0, MOST_TERMS), ...meant];

  return entries.map(({ entry, start = 0 }) => {
    const passages = rows
      .filter(({ entry_id }) => entry_id === entry)
      .map((row, at, all) => ({ ...row, end: all[at + 1]?.start, wording: unpackWording(row.wording) }));
    const holders = new Map<string, number>();
    for (const { wording } of passages)
      for (const term of new Set(wording.body)) holders.set(term, (holders.get(term) ?? 0) + 1);
    const begun = [...holders.keys()].filter((term) => prefixes.some((prefix) => term.startsWith(prefix)));
    const terms = [...asked, ...begun].filter((term) => holders.has(term));
    if (terms.length === 0) return passages.findLast((passage) => passage.start <= start) ?? passages[0];
    return bestOf(
      weigh(terms, (term) => ({ holders: holders.get(term) ?? 0, among: passages.length })),
      passages,
    );
  });
}
