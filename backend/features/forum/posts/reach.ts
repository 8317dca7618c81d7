// How much of the site a list or a search can reach. It chooses a plan, and never what is shown.
import { isStaffInBrowser, perApp, type Context } from '../../../core/index.js';
import { quick, sql } from '../../../platform/database/index.js';
import { checkSpaceFilter, familyOf } from './space.js';
import { readsSpace } from './visibility.js';

const REMEMBERED_MS = 5000;
const lastSeen = perApp(() => ({ withOneSpace: 0 }));

export interface Reach {
  ids: number[];
  /** Of all spaces. */
  share: number;
}

/** The spaces that the caller reads and a filter lets through, unless that is all of them. Refuses an unknown space. */
export async function reachOf(context: Context, { space }: { space?: string }): Promise<Reach | undefined> {
  const { db, actor } = context;
  const seen = lastSeen(context);
  if (!space && (isStaffInBrowser(actor) || Date.now() - seen.withOneSpace < REMEMBERED_MS)) return undefined;
  const { ids, total } = await db.one<{ ids: number[]; total: number }>(
    quick(sql`
    SELECT (SELECT count(*)::int FROM spaces) AS total, ARRAY(
      SELECT id FROM spaces space WHERE ${readsSpace(actor)} ${space ? sql`AND id = ANY(${familyOf(actor, space)})` : sql``}) AS ids`),
  );
  if (ids.length === 0) await checkSpaceFilter(context, { space });
  if (total === 1) seen.withOneSpace = Date.now();
  return ids.length < total ? { ids, share: ids.length / total } : undefined;
}
