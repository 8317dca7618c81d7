import type { App } from '../../../core/index.js';
import { isDatabaseAway, sql, type Sql } from '../../../platform/database/index.js';
import { meaningOf, type Point } from './link.js';
import { isStored } from './store.js';

// How far the index is read for posts that the caller may see.
const MOST_PASSED = sql`500`;

/** Over a table with a `vector`: about 0 for an unrelated text, 1 for the same. */
export const nearnessTo = ({ vector }: Point): Sql => sql`-(vector <#> (SELECT ${vector}::halfvec))`;

/** The `post_id`, entry `id` and `nearness` of posts, the nearest first, for the caller to stop when it has enough. */
const nearestIn = (table: Sql, point: Point): Sql => sql`
  SELECT post_id, entry_id AS id, ${nearnessTo(point)} AS nearness FROM ${table} WHERE ${isStored(point.spaceId)}
  ORDER BY vector <#> (
    SELECT ${point.vector}::halfvec
    FROM set_config('hnsw.iterative_scan', 'relaxed_order', true) scan, set_config('hnsw.ef_search', '100', true) width)
  LIMIT ${MOST_PASSED}`;

export const nearestPosts = (point: Point): Sql => nearestIn(sql`stoa_meaning.posts`, point);
/** The same for the comments that may settle a thread. */
export const nearestReplies = (point: Point): Sql => nearestIn(sql`stoa_meaning.replies`, point);

/** Runs a query on the vectors. They may be in the middle of being replaced, which must fail no search. */
export async function readVectors<Row>(app: App, query: Sql): Promise<Row[]> {
  try {
    return await app.db.rows<Row>(query);
  } catch (error) {
    if (isDatabaseAway(error)) throw error;
    meaningOf(app).fail(error);
    return [];
  }
}

export async function nearnessOfPosts(app: App, point: Point, ids: number[]): Promise<Map<number, number>> {
  if (ids.length === 0) return new Map();
  const rows = await readVectors<{ post_id: number; nearness: number }>(
    app,
    sql`SELECT post_id, ${nearnessTo(point)} AS nearness FROM stoa_meaning.posts
      WHERE post_id = ANY(${ids}) AND ${isStored(point.spaceId)}`,
  );
  return new Map(rows.map(({ post_id, nearness }) => [post_id, nearness]));
}

/** A filed post's point, which spares the model. */
export async function pointOfPost(app: App, id: number): Promise<Point | undefined> {
  const { spaceId } = meaningOf(app);
  if (!spaceId) return undefined;
  const [row] = await readVectors<{ vector: string }>(
    app,
    sql`SELECT vector::text FROM stoa_meaning.posts WHERE post_id = ${id} AND ${isStored(spaceId)}`,
  );
  return row && { spaceId, vector: row.vector };
}
