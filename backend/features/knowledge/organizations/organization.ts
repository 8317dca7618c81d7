import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import {
  done,
  fetchPage,
  filledText,
  Invalid,
  membersInBrowser,
  operation,
  orderBy,
} from '../../../core/index.js';
import { pageArguments, pageOf, type Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { revokeCredentials } from '../../people/credentials/index.js';
import { lockOrganization, StoredOrganization } from '../../documents/store/index.js';
import { requirePart } from '../../site/settings/index.js';
import { admitMember } from './membership.js';
import { classifications, role, scopes } from './roles.js';
import { slugOfName } from './slug.js';
import { organizationSlug as org, standingOf } from './standing.js';

/** One line, for an organization, a collection or a credential. */
export const displayName = filledText(100).overwrite((name) => name.trim().replace(/\s+/g, ' '));

export const organizationPath = (slug: string): string => `/orgs/${slug}`;

const Organization = z.object({ slug: z.string(), name: z.string(), url: z.string(), role: role.nullable() });
type Row = Omit<z.infer<typeof Organization>, 'url'>;

const present = ({ url }: Context, row: Row): z.infer<typeof Organization> => ({
  ...row,
  url: url(organizationPath(row.slug)),
});

export const createOrganization = operation({
  name: 'organization_create',
  summary: "Create a private space for a team's knowledge. You become its owner.",
  route: 'POST /organizations',
  access: membersInBrowser,
  effect: 'create',
  input: z.object({ name: displayName }),
  output: Organization,
  async run(context, { name }) {
    await requirePart(context, 'knowledge');
    // Always a random ending: one added only on a clash would give another organization's name away.
    const slug = `${await slugOfName(name, 'org')}-${randomBytes(4).toString('hex')}`;
    await context.transaction(async ({ db, actor }) => {
      const { id } = await db.orm.save(StoredOrganization, { slug, name }, { transaction: false });
      await admitMember(db, id, actor.user.id, { role: 'owner', classifications: [] });
    });
    return present(context, { slug, name, role: 'owner' });
  },
});

export const listOrganizations = operation({
  name: 'organization_list',
  summary: 'The organizations that you belong to, by name.',
  route: 'GET /organizations',
  access: membersInBrowser,
  effect: 'read',
  input: z.object(pageArguments),
  output: pageOf(Organization),
  run: (context, page) =>
    fetchPage(context, page, {
      select: sql`
        SELECT o.id, o.slug, o.name, m.role
        FROM organization_members m JOIN organizations o ON o.id = m.organization_id`,
      where: sql`m.user_id = ${context.actor.user.id}`,
      order: orderBy('organizations', 'ASC', { 'o.name': 'text', 'o.id': 'int' }),
      present: (row: Row) => present(context, row),
    }),
});

export const organizationDetail = operation({
  name: 'organization_detail',
  summary: 'An organization, and what you may do in it.',
  route: 'GET /organizations/:org',
  access: membersInBrowser,
  effect: 'read',
  input: z.object({ org }),
  output: Organization.extend({
    scopes,
    classifications,
    manages: z.boolean(),
    storage: z.object({ used: z.int(), limit: z.int() }).nullable().describe('In bytes. Only owners see it.'),
  }),
  async run(context, { org }) {
    const { organization, ...standing } = await standingOf(context, org, null);
    const { stored_bytes } = await context.db.orm.findOneByOrFail(StoredOrganization, {
      id: organization.id,
    });
    const storage = standing.manages
      ? { used: stored_bytes, limit: context.config.limits.organization_bytes }
      : null;
    return { ...standing, ...present(context, { ...organization, role: standing.role }), storage };
  },
});

export const renameOrganization = operation({
  name: 'organization_update',
  summary: 'Rename an organization. Its slug stays.',
  route: 'PATCH /organizations/:org',
  access: membersInBrowser,
  effect: 'update',
  input: z.object({ org, name: displayName }),
  output: Organization,
  async run(context, { org, name }) {
    const { organization, role } = await standingOf(context, org, 'manage');
    await context.db.orm.update(StoredOrganization, organization.id, { name });
    return present(context, { ...organization, name, role });
  },
});

export const deleteOrganization = operation({
  name: 'organization_delete',
  summary: 'Delete an organization for good, with its documents, collections, proposals and credentials.',
  route: 'DELETE /organizations/:org',
  access: membersInBrowser,
  effect: 'delete',
  input: z.object({ org, confirm: displayName.describe("The organization's name, typed again.") }),
  output: done,
  async run(context, { org, confirm }) {
    const { organization } = await standingOf(context, org, 'manage');
    if (confirm !== organization.name) throw new Invalid('confirm', 'organizations:wrong_name');
    await removeOrganization(context, organization.id);
    return { ok: true };
  },
});

export function removeOrganization(outer: Context, id: number): Promise<void> {
  return outer.transaction(async (context) => {
    await lockOrganization(context.db, id);
    await context.emit('organization.deleted', { organization_id: id });
    await revokeCredentials(context, sql`c.organization_id = ${id}`);
    await context.db.orm.delete(StoredOrganization, id);
  });
}
