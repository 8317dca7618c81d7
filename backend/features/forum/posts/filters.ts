// The one table of filters: for the board, search, feeds and the triage queue.
import { z } from 'zod';
import { timeArgument, type Actor } from '../../../core/index.js';
import { all, raw, sql, type Sql } from '../../../platform/database/index.js';
import { tagList, tagName } from './arguments.js';
import { holdsId, orNone, personName, userNamed, whether } from './matching.js';
import { POST_KINDS, POST_STATUSES } from './post.js';
import { triageFields, triageInputs } from './triage-fields.js';
import { whetherConfidential } from './visibility.js';

const MOST_VALUES = 20;

export const updatedSince = timeArgument
  .optional()
  .describe('ISO 8601. Only posts filed, commented on or changed in any way since then.');

/** Over `posts p`. */
export const hasNewsSince = (time: Date): Sql =>
  sql`(p.last_activity_at >= ${time} OR p.linked_at >= ${time})`;

export const postFilters = {
  kind: z.enum(POST_KINDS).optional(),
  status: z.enum(POST_STATUSES).optional(),
  statuses: z.array(z.enum(POST_STATUSES)).max(MOST_VALUES).optional().describe('Any of these.'),
  tag: tagName.optional(),
  tags: tagList(MOST_VALUES).optional().describe('All of these.'),
  without_tags: tagList(MOST_VALUES).optional().describe('None of these.'),
  untagged: z.boolean().optional(),
  author: personName.optional().describe('A username, or `me`.'),
  ...triageInputs('filter'),
  confidential: z.boolean().optional(),
  needs_reply: z.boolean().optional().describe('Open, and nobody but the author has commented.'),
  unanswered: z.boolean().optional().describe('Only posts that have no comment yet.'),
  updated_since: updatedSince,
};

export type PostFilters = z.output<z.ZodObject<typeof postFilters>>;

/** The column of a filter that names a milestone or a person. The one that usually has the fewest posts wins. */
export function namedColumn({ milestone, author, assignee }: PostFilters): Sql | undefined {
  if (orNone(milestone)) return sql`p.milestone_id`;
  if (author) return sql`p.author_id`;
  return orNone(assignee) ? sql`p.assignee_id` : undefined;
}

/** Over `posts p`. */
export function matchingFilters(actor: Actor, filters: PostFilters): Sql {
  const { kind, status, statuses, tag, tags, without_tags, author } = filters;
  return all(
    kind && sql`p.kind = ${kind}`,
    status && sql`p.status = ${status}`,
    !!statuses?.length && sql`p.status = ANY(${statuses})`,
    tag && sql`p.tags @> ARRAY[${tag}]`,
    !!tags?.length && sql`p.tags @> ${tags}::text[]`,
    !!without_tags?.length && sql`NOT p.tags && ${without_tags}::text[]`,
    whether(filters.untagged, sql`p.tags = '{}'`),
    author && holdsId(sql`p.author_id`, userNamed(actor, author)),
    ...triageFields.map((field) => {
      const wanted = orNone(filters[field.name]);
      if (wanted === null) return sql`p.${raw(field.column)} IS NULL`;
      return wanted !== undefined && field.matches(wanted, actor);
    }),
    whetherConfidential(filters),
    whether(filters.needs_reply, sql`p.status = 'open' AND p.first_reply_at IS NULL`),
    filters.unanswered && sql`p.comment_count = 0`,
    filters.updated_since && hasNewsSince(filters.updated_since),
  );
}

const NAMES = Object.keys(postFilters) as (keyof PostFilters)[];

export const isFiltered = (filters: PostFilters): boolean =>
  NAMES.some((name) => filters[name] !== undefined);
