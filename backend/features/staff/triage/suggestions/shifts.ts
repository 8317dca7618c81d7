// Whether a post is still as the agent saw it, in the fields that its suggestion names.
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { isRecord } from '../../../../core/index.js';
import { join, sql } from '../../../../platform/database/index.js';
import { triageFields, type PostRow } from '../../../forum/posts/index.js';
import type { TriageEntry } from '../change.js';

const value = z.union([z.string(), z.number(), z.boolean(), z.array(z.string())]).nullable();
type Value = z.infer<typeof value>;

const field = z.enum([
  'duplicate_of',
  'title',
  'kind',
  'status',
  'tags',
  'accepted_comment_id',
  ...triageFields.map(({ name }) => name),
]);
type Field = z.infer<typeof field>;
/** An argument that is neither a field nor listed here would never make a suggestion stale, so it does not compile. */
type Watched<Entry> = Entry &
  Record<Exclude<keyof Entry, Field | 'post_id' | 'reason' | 'publish' | 'add_tags' | 'remove_tags'>, never>;

export const Shift = z.object({ field, from: value, to: value });
export type Shift = z.infer<typeof Shift>;

export function valueOf(post: PostRow, name: Field): Value {
  if (name === 'tags') return post.tags.toSorted();
  const value = post[name];
  return isRecord(value) ? value.username : value;
}

function names(entry: Watched<TriageEntry>, name: Field): boolean {
  if (name === 'tags') return Boolean(entry.add_tags?.length || entry.remove_tags?.length);
  return entry[name] !== undefined || (name === 'status' && entry.duplicate_of !== undefined);
}

/** Also of a field that is asked to stay as it is: accepting that later could take back somebody's change. */
export const shiftsOf = (entry: TriageEntry, before: PostRow, after: PostRow): Shift[] =>
  field.options
    .filter((name) => names(entry, name))
    .map((name) => ({ field: name, from: valueOf(before, name), to: valueOf(after, name) }));

/** Over `triage_suggestions s`: the fields whose own rule makes a suggestion stale. */
export const overtakenFields = sql`(SELECT ARRAY[${join(
  triageFields.flatMap((field) =>
    field.overtaken ? sql`CASE WHEN ${field.overtaken(sql`s.created_at`)} THEN ${field.name} END` : [],
  ),
)}]::text[] FROM posts p WHERE p.id = s.post_id)`;

/** A field that somebody has since set to the suggested value is no obstacle. */
export const staleFields = (shifts: Shift[], post: PostRow, overtaken: string[]): Field[] =>
  shifts
    .filter(({ field, from, to }) => {
      const now = valueOf(post, field);
      if (isDeepStrictEqual(now, to)) return false;
      return !isDeepStrictEqual(now, from) || (Boolean(to) && overtaken.includes(field));
    })
    .map(({ field }) => field);
