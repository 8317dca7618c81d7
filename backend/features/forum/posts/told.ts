// How a post's stored activity is told to a reader.
import { z } from 'zod';
import {
  authorWithId,
  authorWithRole,
  isStaffInBrowser,
  time,
  type Actor,
  type Context,
} from '../../../core/index.js';
import { either, join, raw, sql, type Sql } from '../../../platform/database/index.js';
import type { ActivityType } from '../../site/activity/index.js';
import { isInternal, POST_FIELDS } from './fields.js';
import { inSightOf, readsSpaceId } from './visibility.js';
import { triageFieldIn, triageFields, type Reference } from './triage-fields.js';

const value = z.union([z.string(), z.number(), z.boolean(), z.array(z.string())]).nullable();

export const ToldChange = z.object({
  id: z.int(),
  type: z
    .string()
    .describe('`post.created`, `comment.created`, or the field that changed, as `post.status`.'),
  actor: authorWithRole,
  via_agent: z.boolean(),
  from: value,
  to: value.describe(
    'For a body, the number of the version; for an assignee or a milestone, the name, or empty if that is gone.',
  ),
  at: time,
});

const INTERNAL = Object.keys(POST_FIELDS)
  .filter(isInternal)
  .flatMap((name) => [`post.${name}`, `comment.${name}`]);

const namesReadableSpace = (actor: Actor, value: string): Sql => sql`
  CASE WHEN jsonb_typeof(${raw(value)}) = 'number' THEN ${readsSpaceId(actor, raw(`${value}::int`))} ELSE FALSE END`;

/** A move to or from a space that the reader does not know is not told, nor is what changed before it came from one. */
const isTellableOfSpaces = (actor: Actor): Sql =>
  isStaffInBrowser(actor)
    ? sql`TRUE`
    : sql`${either(sql`a.type <> 'post.space_id'`, namesReadableSpace(actor, 'a.new_value'))} AND ${either(
        sql`a.type NOT IN ('post.space_id', 'post.title', 'post.tags', 'post.milestone_id', 'post.duplicate_of')`,
        sql`NOT EXISTS (
          SELECT FROM activity later WHERE later.post_id = a.post_id AND later.comment_id IS NULL AND later.type = 'post.space_id'
            AND (later.id >= a.id OR later.created_at = a.created_at) AND NOT ${namesReadableSpace(actor, 'later.old_value')})`,
      )}`;

/** Over `activity a` and its post `p`. What it was called and planned for while out of sight stays unsaid. */
export const isTold = (actor: Actor): Sql => sql`(
  a.type <> ALL(${INTERNAL}) AND a.type NOT LIKE 'reaction.%' AND ${either(sql`a.type NOT LIKE '%.body'`, sql`a.version IS NOT NULL`)}
  AND ${isTellableOfSpaces(actor)} AND ${inSightOf(
    actor,
    'p',
    sql`(a.type NOT IN ('post.title', 'post.tags', 'post.milestone_id', 'post.confidential') OR NOT EXISTS (
      SELECT FROM activity later WHERE later.post_id = a.post_id AND later.comment_id IS NULL
        AND (later.id >= a.id OR later.created_at = a.created_at) AND later.type IN ('post.confidential', 'post.visibility')))`,
  )})`;

/** `post.assignee_id` is told as `post.assignee`. */
export const toldType = (type: string): string =>
  type.replace(/\w+$/, (column) => triageFieldIn(column)?.name ?? column);

/** One `WHEN` on `a.type` for each field that refers to a row. */
const whenReference = (then: (type: string, refers: Reference) => Sql): Sql =>
  join(
    triageFields.flatMap(({ column, refers }) =>
      refers ? sql`WHEN a.type = ${`post.${column}`} THEN ${then(`post.${column}`, refers)}` : [],
    ),
    ' ',
  );

const told = (column: Sql): Sql => sql`CASE
  WHEN a.type LIKE '%.created' THEN NULL
  WHEN a.type LIKE '%.body' THEN ${column} -> 'version'
  WHEN jsonb_typeof(${column}) IS DISTINCT FROM 'number' THEN ${column}
  ${whenReference((_, refers) => sql`to_jsonb(coalesce((${refers.nameOf(sql`${column}::int`)}), ''))`)}
  ELSE ${column} END`;

/** Over `activity a`: a `ToldChange`. */
export const changeColumns = sql`
  a.id, CASE ${whenReference((type) => sql`${toldType(type)}`)} ELSE a.type END AS type,
  ${authorWithId('a.actor_id')} AS actor, a.via_agent, a.created_at AS at,
  ${told(raw('a.old_value'))} AS "from", ${told(raw('a.new_value'))} AS "to"`;

/** Before a row that a field refers to is deleted: the activity gets its name in place of its id. */
export async function keepNameInHistory(
  { db }: Context,
  type: ActivityType,
  id: number,
  name: string,
): Promise<void> {
  for (const column of ['old_value', 'new_value'].map(raw))
    await db.run(sql`
      UPDATE activity SET ${column} = to_jsonb(${name}::text) WHERE type = ${type} AND ${column} = to_jsonb(${id}::int)`);
}
