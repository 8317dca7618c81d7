import { z } from 'zod';
import {
  authorWithId,
  authorWithRole,
  fetchPage,
  membersReading,
  operation,
  orderBy,
  pageArguments,
  pageOf,
  time,
  type AuthorWithRole,
  type Context,
  type Member,
  type PageArguments,
} from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { commentId, findTarget, placeOf, placePath, type TargetId } from '../comments/index.js';
import { Change, changesBetween, unifiedDiff } from '../../documents/store/index.js';
import { checkAuthorOrStaff, POST_KINDS, postId } from '../posts/index.js';
import { versionsOf, type VersionRow } from './versions.js';

const Heading = z.object({
  version: z.int(),
  title: z.string().nullable().describe('Null for a comment.'),
  kind: z.enum(POST_KINDS).nullable(),
  tags: z.array(z.string()).nullable(),
});

const Version = Heading.extend({
  body: z.string(),
  current: z.boolean(),
  editor: authorWithRole.describe('Who made this version.'),
  via_agent: z.boolean(),
  created_at: time,
  previous: Heading.nullable().describe('The nearest earlier version that has not been erased.'),
  diff: z.string().describe('A unified diff of the body against that version.'),
  changes: z.array(Change).describe('The same, line by line.'),
});

const History = pageOf(Version).extend({ post_id: z.int(), comment_id: z.int().nullable(), url: z.string() });

async function readHistory(
  context: Context<Member>,
  input: TargetId & PageArguments,
): Promise<z.input<typeof History>> {
  const target = await findTarget(context, input);
  checkAuthorOrStaff(context.actor, target);
  const versions = versionsOf(target);
  const page = await fetchPage(context, input, {
    select: sql`
      SELECT v.*, coalesce(a.created_at, v.created_at) AS created_at,
        ${authorWithId('a.actor_id')} AS editor, a.via_agent IS TRUE AS via_agent,
        (SELECT to_json(e) FROM ${versions} e WHERE e.version < v.version ORDER BY e.version DESC LIMIT 1) AS previous
      FROM ${versions} v LEFT JOIN LATERAL (
        SELECT * FROM activity WHERE post_id = ${target.post_id} AND comment_id IS NOT DISTINCT FROM ${target.comment_id}
          AND version = v.version LIMIT 1
      ) a ON TRUE`,
    order: orderBy('history', 'DESC', { 'v.version': 'int' }),
    present: (
      row: VersionRow & { previous: VersionRow | null; editor: AuthorWithRole; via_agent: boolean },
    ) => row,
  });
  const items = page.items.map((row) => {
    const changes = changesBetween(row.previous?.body ?? '', row.body);
    return { ...row, current: row.version === target.version, changes, diff: unifiedDiff(changes) };
  });
  return { ...page, items, ...placeOf(target), url: context.url(placePath(target)) };
}

const asHistory = { access: membersReading, effect: 'read', output: History, run: readHistory } as const;

export const postHistory = operation({
  ...asHistory,
  name: 'post_history',
  summary: 'Each version of a post, newest first, with what changed. For its author and staff.',
  route: 'GET /posts/:post_id/revisions',
  input: z.object({ post_id: postId, ...pageArguments }),
});

export const commentHistory = operation({
  ...asHistory,
  name: 'comment_history',
  summary: 'Each version of a comment, newest first, with what changed. For its author and staff.',
  route: 'GET /comments/:comment_id/revisions',
  input: z.object({ comment_id: commentId, ...pageArguments }),
});
