import { z } from 'zod';
import {
  fetchPage,
  hasRole,
  operation,
  orderBy,
  pageArguments,
  pageOf,
  ROLES,
  staffInBrowser,
  text,
} from '../../../core/index.js';
import { all, sql } from '../../../platform/database/index.js';
import { isSuspended, owesTwoStep } from '../../people/accounts/index.js';
import { selectDeleted, selectMembers, Standing, type MemberRow } from './member.js';

const ListedMember = Standing.extend({ email: z.string().nullable() });
export type ListedMember = z.output<typeof ListedMember>;

export const listMembers = operation({
  name: 'member_list',
  summary: 'The members, newest first. Only an administrator sees, or finds by, their mail addresses.',
  route: 'GET /members',
  access: staffInBrowser,
  effect: 'read',
  input: z.object({
    query: text(254).trim().optional().describe('A part of the name or address.'),
    role: z.enum(ROLES).optional(),
    suspended: z.boolean().optional(),
    two_step_due: z.boolean().optional(),
    deleted: z.boolean().default(false).describe('Lists the deleted accounts instead.'),
    ...pageArguments,
  }),
  output: pageOf(ListedMember),
  run(context, { query, role, suspended, two_step_due, deleted, ...paging }) {
    const seesAddresses = hasRole(context.actor.user, 'admin');
    const searched = seesAddresses && !deleted ? sql`concat(u.username, ' ', u.email)` : sql`u.username`;
    return fetchPage(context, paging, {
      select: deleted ? selectDeleted : selectMembers,
      where: all(
        !deleted && sql`u.kind = 'person'`,
        query && sql`strpos(lower(${searched}), lower(${query})) > 0`,
        role && sql`u.role = ${role}`,
        suspended !== undefined && sql`${deleted ? false : isSuspended} = ${suspended}::boolean`,
        two_step_due !== undefined && sql`${deleted ? false : owesTwoStep} = ${two_step_due}::boolean`,
      ),
      order: orderBy('members', 'DESC', { 'u.id': 'int' }),
      present: (member: MemberRow) => ({
        ...member,
        email: seesAddresses ? member.email : null,
      }),
    });
  },
});
