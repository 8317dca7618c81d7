import { z } from 'zod';
import {
  adminsInBrowser,
  Conflict,
  done,
  fetchPage,
  filledText,
  NotFound,
  operation,
  orderBy,
  pageArguments,
  pageOf,
  slug,
  staffInBrowser,
  type App,
} from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { isNamed } from '../accounts/index.js';
import { recordAudit } from '../../site/audit/index.js';
import { findOwnGroup, GroupMember } from './group.js';
import { addToGroups } from './membership.js';

const input = z.object({ slug, username: filledText(100).trim() });
const source = z.enum(['hand', 'domain', 'claim']);
const Listed = z.object({ id: z.int(), username: z.string(), sources: z.array(source) });

async function userIdOf({ db }: App, username: string): Promise<number> {
  const user = await db.first<{ id: number }>(sql`SELECT id FROM users WHERE ${isNamed(username)}`);
  if (!user) throw new NotFound('groups:no_member', { username }, { field: 'username' });
  return user.id;
}

export const listGroupMembers = operation({
  name: 'group_member_list',
  summary: 'The members of a group by name, and how each came into it.',
  route: 'GET /groups/:slug/members',
  access: staffInBrowser,
  effect: 'read',
  input: z.object({ slug, ...pageArguments }),
  output: pageOf(Listed),
  async run(context, { slug, ...paging }) {
    const { id } = await findOwnGroup(context, slug);
    return fetchPage<z.infer<typeof Listed>>(context, paging, {
      select: sql`
        SELECT u.id, u.username, m.sources FROM users u JOIN (
          SELECT user_id, array_agg(source ORDER BY source) AS sources FROM memberships WHERE group_id = ${id} GROUP BY user_id
        ) m ON m.user_id = u.id`,
      order: orderBy('members', 'ASC', { 'u.username': 'text' }),
    });
  },
});

export const addGroupMember = operation({
  name: 'group_member_add',
  summary: 'Put a member into a group.',
  route: 'PUT /groups/:slug/members/:username',
  access: adminsInBrowser,
  effect: 'idempotent',
  input,
  output: done,
  run: (context, { slug, username }) =>
    context.transaction(async (tx) => {
      const { id } = await findOwnGroup(tx, slug);
      const user_id = await userIdOf(tx, username);
      if (await addToGroups(tx, [id], [user_id]))
        await recordAudit(tx, 'group.add', { user_id, group: slug });
      return { ok: true };
    }),
});

export const removeGroupMember = operation({
  name: 'group_member_remove',
  summary: 'Take a member out of a group. If the provider still names it, their next sign-in puts them back.',
  route: 'DELETE /groups/:slug/members/:username',
  access: adminsInBrowser,
  effect: 'delete',
  input,
  output: done,
  run: (context, { slug, username }) =>
    context.transaction(async (tx) => {
      const { id: group_id } = await findOwnGroup(tx, slug);
      const user_id = await userIdOf(tx, username);
      const { affected } = await tx.db.orm.delete(GroupMember, { group_id, user_id });
      if (
        await tx.db.first(sql`SELECT FROM memberships WHERE group_id = ${group_id} AND user_id = ${user_id}`)
      )
        throw new Conflict('groups:by_domain', { username });
      if (affected) await recordAudit(tx, 'group.remove', { user_id, group: slug });
      return { ok: true };
    }),
});
