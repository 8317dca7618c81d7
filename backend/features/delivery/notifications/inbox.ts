import { z } from 'zod';
import {
  countUpTo,
  fetchPage,
  id,
  isStaffInBrowser,
  members,
  membersReading,
  NotFound,
  operation,
  orderBy,
  pageArguments,
  pageOf,
  time,
  type Context,
  type Member,
} from '../../../core/index.js';
import { all, quick, sliceOf, sql, type Sql } from '../../../platform/database/index.js';
import { mayRead } from '../../forum/posts/index.js';
import { TOPIC_OF, TOPICS } from './kinds.js';
import { excerptOf, headlineOf, notificationColumns, type NotificationRow } from './present.js';
import { isFromSpaceOf, isNoNote, stillVisible } from './visibility.js';

const MOST_COUNTED = 100;

/** A personal token opens the forum, and neither an organization nor what only staff see. */
const openTo = (context: Context<Member>): Sql =>
  all(
    context.actor.bearer &&
      sql`n.organization_id IS NULL AND n.kind NOT IN ('reports_waiting', 'held_waiting')`,
    sql`(n.post_id IS NULL OR (SELECT ${mayRead(context.actor, 'p')} FROM posts p WHERE p.id = n.post_id))`,
    context.actor.bearer && isFromSpaceOf(context.actor),
    !isStaffInBrowser(context.actor) && isNoNote,
    stillVisible(context),
  );
// The subquery hides whose inbox it is. Seeing an empty one, PostgreSQL would plan the statement anew on every page.
const inboxOf = (context: Context<Member>): Sql =>
  sql`n.user_id = (SELECT ${context.actor.user.id}::int) AND ${openTo(context)}`;

const ShownNotification = z.object({
  id: z.int(),
  kind: z.string(),
  topic: z.enum(TOPICS),
  headline: z.string().describe("What happened, in the caller's language."),
  title: z.string().nullable().describe('Of what it happened to.'),
  excerpt: z.string(),
  post_id: z.int().nullable(),
  comment_id: z.int().nullable(),
  read: z.boolean(),
  created_at: time,
  url: z.string(),
});

export const listNotifications = operation({
  name: 'notification_list',
  summary: 'Your inbox, newest first.',
  route: 'GET /me/notifications',
  access: membersReading,
  effect: 'read',
  input: z.object({
    unread: z.boolean().optional().describe('Only those that you have not read.'),
    ...pageArguments,
  }),
  output: pageOf(ShownNotification),
  run: (context, { unread, ...paging }) =>
    fetchPage(context, paging, {
      select: sql`SELECT ${notificationColumns} FROM notifications n`,
      within: sliceOf('n.user_id', context.actor.user.id),
      where: all(openTo(context), unread && sql`n.read_at IS NULL`),
      order: orderBy('inbox', 'DESC', { 'n.id': 'int' }),
      present: (row: NotificationRow) => ({
        id: row.id,
        kind: row.kind,
        topic: TOPIC_OF[row.kind],
        headline: headlineOf(context.locale, row),
        title: row.about,
        excerpt: excerptOf(row),
        post_id: row.post_id,
        comment_id: row.comment_id,
        read: row.read_at !== null,
        created_at: row.created_at,
        url: context.url(row.path),
      }),
    }),
});

export const countUnread = operation({
  name: 'notification_count',
  summary: `How many of your notifications are unread, up to ${MOST_COUNTED}.`,
  route: 'GET /me/notifications/count',
  access: membersReading,
  effect: 'read',
  background: true,
  input: z.object({}),
  output: z.object({ unread: z.int() }),
  run: (context) =>
    context.db.one<{ unread: number }>(
      quick(sql`
      SELECT ${countUpTo(sql`SELECT FROM notifications n WHERE ${inboxOf(context)} AND n.read_at IS NULL ORDER BY n.id DESC`, MOST_COUNTED)} AS unread`),
    ),
});

export const readNotification = operation({
  name: 'notification_read',
  summary: 'Mark one notification as read, and learn where it leads.',
  route: 'PUT /me/notifications/:notification_id/read',
  access: members,
  effect: 'idempotent',
  input: z.object({ notification_id: id }),
  output: z.object({ url: z.string() }),
  async run(context, { notification_id }) {
    const read = await context.db.first<{ path: string }>(sql`
      UPDATE notifications n SET read_at = coalesce(read_at, now())
      WHERE n.id = ${notification_id} AND ${inboxOf(context)} RETURNING path`);
    if (!read) throw new NotFound('notifications:not_found');
    return { url: context.url(read.path) };
  },
});

export const readAllNotifications = operation({
  name: 'notification_read_all',
  summary: 'Mark your notifications as read.',
  route: 'PUT /me/notifications/read',
  access: members,
  effect: 'idempotent',
  input: z.object({
    up_to_id: id.optional().describe('The newest that you have seen. Later ones stay unread.'),
  }),
  output: z.object({ marked: z.int() }),
  run: async (context, { up_to_id }) => ({
    marked: await context.db.run(sql`
      UPDATE notifications n SET read_at = now()
      WHERE ${all(inboxOf(context), sql`n.read_at IS NULL`, up_to_id && sql`n.id <= ${up_to_id}`)}`),
  }),
});

/** Whoever has read a thread needs no telling of what stood in it. */
export const readWithThread = (
  { db, actor }: Context,
  { post_id, comment_id }: { post_id: number; comment_id: number },
): Promise<number> =>
  db.run(sql`
    UPDATE notifications SET read_at = now()
    WHERE user_id = ${actor.user?.id ?? null} AND read_at IS NULL AND post_id = ${post_id} AND coalesce(comment_id, 0) <= ${comment_id}`);
