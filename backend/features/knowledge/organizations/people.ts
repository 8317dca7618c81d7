import { z } from 'zod';
import {
  Conflict,
  done,
  fetchPage,
  id,
  membersInBrowser,
  NotFound,
  operation,
  orderBy,
} from '../../../core/index.js';
import { pageArguments, pageOf, time, type Context } from '../../../core/index.js';
import { sql, type Database } from '../../../platform/database/index.js';
import { revokeCredentials } from '../../people/credentials/index.js';
import { lockOrganization } from '../../documents/store/index.js';
import { Membership, StoredInvitation } from './entities.js';
import { withinOrganization, type Rank } from './membership.js';
import { removeOrganization } from './organization.js';
import { classifications, clearanceFor, role } from './roles.js';
import { organizationSlug as org, standingOf, type Standing } from './standing.js';

const Person = z.object({ user_id: z.int(), username: z.string(), role, classifications, joined_at: time });
type Person = z.input<typeof Person>;

const selectPeople = sql`SELECT m.*, u.username FROM organization_members m JOIN users u ON u.id = m.user_id`;

async function findPerson(db: Database, { organization }: Standing, userId: number): Promise<Person> {
  const person = await db.first<Person>(sql`
    ${selectPeople} WHERE m.organization_id = ${organization.id} AND m.user_id = ${userId}`);
  if (!person) throw new NotFound('organizations:no_person');
  return person;
}

/** After a change, under the organization's lock, so that two owners cannot both step down. */
async function keepAnOwner(db: Database, { id, name }: { id: number; name: string }): Promise<void> {
  if (!(await db.orm.existsBy(Membership, { organization_id: id, role: 'owner' })))
    throw new Conflict('organizations:last_owner', { name });
}

export const listPeople = operation({
  name: 'organization_member_list',
  summary: "An organization's people by name, with their roles and clearance.",
  route: 'GET /organizations/:org/members',
  access: membersInBrowser,
  effect: 'read',
  input: z.object({ org, ...pageArguments }),
  output: pageOf(Person),
  async run(context, { org, ...page }) {
    const { organization } = await standingOf(context, org, null);
    return fetchPage<Person>(context, page, {
      select: selectPeople,
      where: sql`m.organization_id = ${organization.id}`,
      order: orderBy('people', 'ASC', { 'u.username': 'text' }),
    });
  },
});

export const updatePerson = operation({
  name: 'organization_member_update',
  summary:
    "Change a person's role or clearance. It holds for their credentials too, from their next request.",
  route: 'PATCH /organizations/:org/members/:user_id',
  access: membersInBrowser,
  effect: 'update',
  input: z.object({
    org,
    user_id: id,
    role: role.optional(),
    classifications: classifications.min(1).optional().describe('An owner is always cleared for all.'),
  }),
  output: Person,
  run: (outer, { org, user_id, ...changes }) =>
    withinOrganization(outer, org, 'manage', async ({ db }, standing) => {
      const person = await findPerson(db, standing, user_id);
      const role = changes.role ?? person.role;
      const rank: Rank = {
        role,
        classifications: clearanceFor(role, changes.classifications ?? person.classifications),
      };
      await db.orm.update(Membership, { organization_id: standing.organization.id, user_id }, rank);
      await keepAnOwner(db, standing.organization);
      return { ...person, ...rank };
    }),
});

export const removePerson = operation({
  name: 'organization_member_remove',
  summary: 'Leave an organization or, as an owner, remove somebody. Their credentials there are revoked.',
  route: 'DELETE /organizations/:org/members/:user_id',
  access: membersInBrowser,
  effect: 'delete',
  input: z.object({ org, user_id: id }),
  output: done,
  run: (outer, { org, user_id }) =>
    withinOrganization(
      outer,
      org,
      user_id === outer.actor.user.id ? null : 'manage',
      async (context, standing) => {
        await findPerson(context.db, standing, user_id);
        await dismiss(context, standing.organization.id, user_id);
        await keepAnOwner(context.db, standing.organization);
        return { ok: true };
      },
    ),
});

async function dismiss(context: Context, organization_id: number, user_id: number): Promise<void> {
  await context.db.orm.delete(Membership, { organization_id, user_id });
  await context.db.orm.delete(StoredInvitation, [
    { organization_id, inviter_id: user_id },
    { organization_id, invitee_id: user_id },
  ]);
  await revokeCredentials(context, sql`c.organization_id = ${organization_id} AND c.user_id = ${user_id}`);
}

/** Before an account goes. An organization that nobody else is in goes with it; any other must keep an owner. */
export async function leaveEveryOrganization(
  context: Context,
  { user_id }: { user_id: number },
): Promise<void> {
  const { db } = context;
  const joined = await db.rows<{ id: number; name: string }>(sql`
    SELECT o.id, o.name FROM organization_members m JOIN organizations o ON o.id = m.organization_id
    WHERE m.user_id = ${user_id} ORDER BY o.id`);
  for (const organization of joined) {
    await lockOrganization(db, organization.id);
    await dismiss(context, organization.id, user_id);
    const others = await db.orm.existsBy(Membership, { organization_id: organization.id });
    await (others ? keepAnOwner(db, organization) : removeOrganization(context, organization.id));
  }
}
