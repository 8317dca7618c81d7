import { z } from 'zod';
import {
  author,
  authorWithId,
  fetchPage,
  on,
  operation,
  orderBy,
  pageArguments,
  pageOf,
  staffInBrowser,
  time,
} from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { arrivesHeld, placePath } from '../../forum/comments/index.js';
import { countKeptMail } from '../../delivery/mail-in/index.js';
import { alertStaff, endStaffAlert } from '../../delivery/notifications/index.js';

// A sweep takes its member's texts out of the queue, until it is undone.
const waiting = sql`w.held AND w.sweep_ids = '{}'`;
const queue = sql`(
  SELECT w.id AS post_id, 0 AS comment_key, w.title, w.body, w.author_id, w.via_agent, w.created_at
  FROM posts w WHERE ${waiting} UNION ALL
  SELECT w.post_id, w.id, p.title, w.body, w.author_id, w.via_agent, w.created_at
  FROM comments w JOIN posts p ON p.id = w.post_id WHERE ${waiting}
) h`;

export const watchHeld = on('activity', async (tx, { changes }) => {
  if (changes.some(arrivesHeld)) await alertStaff(tx, 'held_waiting');
  if (changes.some(({ type }) => /\.(visibility|sweep_ids|deleted)$/.test(type)))
    await endStaffAlert(tx, 'held_waiting', sql`SELECT FROM ${queue}`);
});

const Held = z.object({
  post_id: z.int(),
  comment_id: z.int().nullable(),
  title: z.string().describe('Of the post.'),
  body: z.string(),
  author,
  via_agent: z.boolean(),
  created_at: time,
  url: z.string(),
});

export const listHeld = operation({
  name: 'held_list',
  summary:
    "New members' posts and comments that await approval, longest waiting first. Restoring one approves it.",
  route: 'GET /moderation/held',
  access: staffInBrowser,
  effect: 'read',
  input: z.object(pageArguments),
  output: pageOf(Held),
  run: (context, paging) =>
    fetchPage(context, paging, {
      select: sql`SELECT h.*, nullif(h.comment_key, 0) AS comment_id, ${authorWithId('h.author_id')} AS author FROM ${queue}`,
      order: orderBy('held', 'ASC', {
        'h.created_at': 'timestamptz',
        'h.post_id': 'int',
        'h.comment_key': 'int',
      }),
      present: (held: Omit<z.input<typeof Held>, 'url'>) => ({ ...held, url: context.url(placePath(held)) }),
    }),
});

const Waiting = z.object({ reports: z.int(), held: z.int() });

export const countWaiting = operation({
  name: 'moderation_counts',
  summary: 'How many reports, and how many held posts and comments, await a moderator.',
  route: 'GET /moderation/counts',
  access: staffInBrowser,
  effect: 'read',
  input: z.object({}),
  output: Waiting.extend({ mail: z.int().nullable().describe('Null on a site that takes no mail.') }),
  run: async (context) => ({
    mail: await countKeptMail(context),
    ...(await context.db.one<z.infer<typeof Waiting>>(sql`
      SELECT (SELECT count(*)::int FROM reports WHERE outcome = 'pending') AS reports,
        (SELECT count(*)::int FROM ${queue}) AS held`)),
  }),
});
