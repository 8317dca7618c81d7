import { z } from 'zod';
import {
  author,
  authorWithId,
  fetchPage,
  id,
  operation,
  orderBy,
  pageArguments,
  pageOf,
  staffInBrowser,
  time,
  type Context,
} from '../../../core/index.js';
import { all, raw, sql, type Sql } from '../../../platform/database/index.js';
import { AUDIT_ACTIONS } from '../../site/audit/index.js';
import { User } from '../../people/accounts/index.js';
import { changeColumns, ToldChange, toldType } from '../../forum/posts/index.js';
import { isLogged, LOGGED_TYPES } from './logged.js';

const ACTIONS = [...LOGGED_TYPES.map(toldType), ...AUDIT_ACTIONS];
const action = z.enum(ACTIONS).describe('For a change to a post or a comment, its type in activity_list.');

/** Both tables under the activity's names. A condition in here would keep PostgreSQL from their indexes. */
const entries = sql`
  SELECT 2 * id AS id, action AS type, post_id, comment_id, details -> 'from' AS old_value, details -> 'to' AS new_value,
    actor_id, former_actor, FALSE AS via_agent, NULL::text AS cause, created_at, by_operator, user_id, details, FALSE AS is_change
  FROM audit_entries UNION ALL
  SELECT 2 * id + 1, type, post_id, comment_id, old_value, new_value, actor_id, former_actor, via_agent, cause, created_at, FALSE, NULL::int,
    jsonb_build_object('reason', reason, 'token', credential_id::text), TRUE
  FROM activity`;
const MEMBER =
  'CASE WHEN NOT a.is_change THEN a.user_id WHEN c.id IS NULL THEN p.author_id ELSE c.author_id END';

const AuditEntry = z.object({
  id: z.int(),
  action,
  actor: author,
  actor_deleted: z.boolean().describe('The actor was staff, and has since deleted their account.'),
  agent: z.string().nullable().describe('The name of the token or client in `details.token`.'),
  by_operator: z.boolean().describe('Done with a command on the server.'),
  member: author.describe('The member whom it concerns.'),
  post_id: z.int().nullable(),
  post_title: z.string().nullable(),
  comment_id: z.int().nullable(),
  details: z.record(z.string(), ToldChange.shape.to),
  created_at: time,
});
type Row = z.input<typeof AuditEntry> & z.input<typeof ToldChange> & { former_actor: z.input<typeof author> };

const doneBy = async ({ db }: Context, id: number): Promise<Sql> =>
  (await db.orm.existsBy(User, { id }))
    ? sql`a.actor_id = ${id}`
    : sql`(a.former_actor -> 'id')::int = ${id}`;

export const listAudit = operation({
  name: 'audit_list',
  summary: 'What staff changed and what anybody deleted, newest first.',
  route: 'GET /audit',
  access: staffInBrowser,
  effect: 'read',
  input: z.object({
    action: action.optional(),
    user_id: id.optional().describe('Only what concerns this member.'),
    actor_id: id.optional().describe('Only what this member did.'),
    post_id: id.optional(),
    ...pageArguments,
  }),
  output: pageOf(AuditEntry).extend({
    actions: z.array(z.string()).describe('Every action that can be logged.'),
  }),
  run: async (context, { action, user_id, actor_id, post_id, ...paging }) => ({
    actions: ACTIONS,
    ...(await fetchPage(context, paging, {
      select: sql`
        SELECT ${changeColumns}, a.post_id, a.comment_id, a.by_operator, a.details, a.created_at, a.former_actor,
          (SELECT name FROM credentials WHERE id = (a.details ->> 'token')::int) AS agent,
          nullif(p.title, '') AS post_title, ${authorWithId(MEMBER)} AS member
        FROM (${entries}) a LEFT JOIN posts p ON p.id = a.post_id LEFT JOIN comments c ON c.id = a.comment_id`,
      parts: [
        all(sql`NOT a.is_change`, user_id && sql`a.user_id = ${user_id}`),
        all(
          sql`a.is_change AND ${isLogged}`,
          user_id &&
            sql`${raw(MEMBER)} = ${user_id} AND a.post_id = ANY(ARRAY(
              SELECT id FROM posts WHERE author_id = ${user_id} UNION SELECT post_id FROM comments WHERE author_id = ${user_id}))`,
        ),
      ],
      where: all(
        action && sql`a.type = ${LOGGED_TYPES.find((type) => toldType(type) === action) ?? action}`,
        actor_id && (await doneBy(context, actor_id)),
        post_id && sql`a.post_id = ${post_id}`,
      ),
      order: orderBy('audit', 'DESC', { 'a.created_at': 'timestamptz', 'a.id': 'int' }),
      present: ({ type, from, to, details, former_actor, ...entry }: Row) => ({
        ...entry,
        action: type,
        actor: entry.actor ?? (former_actor && { ...former_actor, name: null, avatar_url: null }),
        actor_deleted: former_actor !== null,
        details: Object.fromEntries(
          Object.entries({ ...details, from, to }).filter(([, value]) => value !== null),
        ),
      }),
    })),
  }),
});
