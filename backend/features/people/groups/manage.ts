import { z } from 'zod';
import {
  adminsInBrowser,
  Conflict,
  done,
  filledText,
  operation,
  readersInBrowser,
  isStaffInBrowser,
  slug,
  type Context,
} from '../../../core/index.js';
import { sql, violatedConstraint, type Sql } from '../../../platform/database/index.js';
import { recordAudit } from '../../site/audit/index.js';
import { findOwnGroup, Group, groupName, isBuiltIn } from './group.js';
import { groupsOf, isKnownTo } from './membership.js';

declare module '../../../core/events.js' {
  interface Events {
    /** The row is still there. A subscriber that throws keeps it. */
    'group.deleting': { group_id: number };
  }
}

const MOST_DOMAINS = 50;

const name = filledText(100).trim();
const domain = z
  .string()
  .trim()
  .max(254)
  .overwrite((given) => given.replace(/^@/, '').toLowerCase())
  .refine((given) => z.regexes.domain.test(given), { error: 'groups:bad_domain' });
const details = {
  badge: z.boolean().optional().describe("Everybody sees its name beside its members' names."),
  domains: z
    .array(domain)
    .max(MOST_DOMAINS)
    .optional()
    .describe('Whoever has a verified address in one of these mail domains belongs to it.'),
  claim: filledText(254)
    .trim()
    .nullable()
    .optional()
    .describe("What the provider's `groups` claim calls it. With null, that is its slug."),
};

const ShownGroup = z.object({
  slug: z.string(),
  name: z.string(),
  badge: z.boolean(),
  built_in: z.boolean(),
  joined: z.boolean().describe('You belong to it.'),
  member_count: z.int().optional().describe('This, `domains` and `claim` are for staff.'),
  domains: z.array(z.string()).optional(),
  claim: z.string().nullable().optional(),
});
type ShownGroup = z.infer<typeof ShownGroup>;

async function fetchGroups({ db, actor, locale }: Context, which: Sql): Promise<ShownGroup[]> {
  const forStaff = sql`, g.domains, g.claim,
    (SELECT count(DISTINCT user_id)::int FROM memberships WHERE group_id = g.id) AS member_count`;
  const groups = await db.rows<ShownGroup & { id: number }>(sql`
    SELECT g.id, g.slug, g.name, g.badge, g.id = ANY(${groupsOf(actor)}) AS joined ${isStaffInBrowser(actor) ? forStaff : sql``}
    FROM groups g WHERE ${which} AND ${isKnownTo(actor)} ORDER BY least(g.id, 4), lower(g.name)`);
  return groups.map((group) => ({
    ...group,
    name: groupName(locale, group),
    built_in: isBuiltIn(group),
    member_count: isBuiltIn(group) ? undefined : group.member_count,
  }));
}

const showGroup = async (context: Context, id: number): Promise<ShownGroup> =>
  ShownGroup.parse((await fetchGroups(context, sql`g.id = ${id}`))[0]);

function refuseTaken(error: unknown): never {
  throw violatedConstraint(error) === 'groups_slug'
    ? new Conflict('groups:slug_taken', {}, { field: 'slug' })
    : error;
}

type NewGroup = Pick<Group, 'slug' | 'name'> & Partial<Omit<Group, 'id'>>;

export async function makeGroup(tx: Context, fields: NewGroup): Promise<Group> {
  const group = await tx.db.orm.save(tx.db.orm.create(Group, fields)).catch(refuseTaken);
  await recordAudit(tx, 'group.create', { group: fields.slug, domains: fields.domains?.join(', ') || null });
  return findOwnGroup(tx, group.slug);
}

export const listGroups = operation({
  name: 'group_list',
  summary: 'Your groups, and those that show as badges. Staff get all.',
  route: 'GET /groups',
  access: readersInBrowser,
  effect: 'read',
  input: z.object({}),
  output: z.object({ items: z.array(ShownGroup) }),
  run: async (context) => ({ items: await fetchGroups(context, sql`TRUE`) }),
});

export const createGroup = operation({
  name: 'group_create',
  summary: 'Make a group, which spaces can then name as their readers or writers.',
  route: 'POST /groups',
  access: adminsInBrowser,
  effect: 'create',
  input: z.object({ slug, name, ...details }),
  output: ShownGroup,
  run: (context, fields) =>
    context.transaction(async (tx) => showGroup(tx, (await makeGroup(tx, fields)).id)),
});

export const updateGroup = operation({
  name: 'group_update',
  summary: 'Change a group. What is left out stays as it is.',
  route: 'PATCH /groups/:slug',
  access: adminsInBrowser,
  effect: 'update',
  input: z.object({ slug, new_slug: slug.optional(), name: name.optional(), ...details }),
  output: ShownGroup,
  run: (context, { slug, new_slug = slug, ...changed }) =>
    context.transaction(async (tx) => {
      const { id } = await findOwnGroup(tx, slug);
      await tx.db.orm.update(Group, id, { ...changed, slug: new_slug }).catch(refuseTaken);
      const domains = changed.domains?.join(', ') || null;
      await recordAudit(tx, 'group.update', { group: new_slug, domains, claim: changed.claim });
      return showGroup(tx, id);
    }),
});

export const deleteGroup = operation({
  name: 'group_delete',
  summary: 'Delete a group. Its members lose what it opened to them.',
  route: 'DELETE /groups/:slug',
  access: adminsInBrowser,
  effect: 'delete',
  input: z.object({ slug }),
  output: done,
  run: (context, { slug }) =>
    context.transaction(async (tx) => {
      const { id } = await findOwnGroup(tx, slug);
      await tx.emit('group.deleting', { group_id: id });
      await tx.db.orm.delete(Group, id);
      await recordAudit(tx, 'group.delete', { group: slug });
      return { ok: true };
    }),
});
