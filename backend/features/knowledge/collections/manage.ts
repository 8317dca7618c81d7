import { z } from 'zod';
import { done, membersInBrowser, operation } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { issueToken, revokeCredentials } from '../../people/credentials/index.js';
import {
  Collection,
  checkGrant,
  classifications,
  daysToLive,
  displayName,
  IssuedCredential,
} from '../organizations/index.js';
import { organizationSlug as org, withinOrganization } from '../organizations/index.js';
import { collectionSlug as slug, CollectionStats, findCollection, statsOf } from './collection.js';
import { checkCoreBudgets } from './budget.js';
import { description } from './create.js';

export const updateCollection = operation({
  name: 'collection_update',
  summary: "Change a collection's name, description or budget. Its slug stays.",
  route: 'PATCH /organizations/:org/collections/:slug',
  access: membersInBrowser,
  effect: 'update',
  input: (limits) =>
    z.object({
      org,
      slug,
      name: displayName.optional(),
      description: description.optional(),
      core_budget: z
        .int()
        .min(0)
        .max(limits.tool_result_bytes)
        .optional()
        .describe('How many bytes the core documents may take together.'),
    }),
  output: CollectionStats,
  run: (outer, { org, slug, ...changes }) =>
    withinOrganization(outer, org, 'manage', async (context, standing) => {
      const { id } = await findCollection(context.db, standing, slug);
      await context.db.orm.update(Collection, id, { ...changes, updated_at: () => 'now()' });
      await checkCoreBudgets(context, sql`collection.id = ${id}`);
      return statsOf(context, standing, id);
    }),
});

export const deleteCollection = operation({
  name: 'collection_delete',
  summary: 'Delete a collection and revoke its connections. Its documents stay in the organization.',
  route: 'DELETE /organizations/:org/collections/:slug',
  access: membersInBrowser,
  effect: 'delete',
  input: z.object({ org, slug }),
  output: done,
  run: (outer, { org, slug }) =>
    withinOrganization(outer, org, 'manage', async (context, standing) => {
      const { id } = await findCollection(context.db, standing, slug);
      await revokeCredentials(
        context,
        sql`c.organization_id = ${standing.organization.id} AND c.collection_id = ${id}`,
      );
      await context.db.orm.delete(Collection, id);
      return { ok: true };
    }),
});

export const createConnectionKey = operation({
  name: 'connection_key_create',
  summary: 'Create a key that reads one collection and proposes changes to it. The key is shown this once.',
  route: 'POST /organizations/:org/collections/:slug/keys',
  access: membersInBrowser,
  effect: 'create',
  input: z.object({
    org,
    slug,
    name: displayName,
    classifications: classifications.min(1).optional().describe('Left out: public and internal.'),
    days: daysToLive,
  }),
  output: IssuedCredential,
  run: (outer, { org, slug, name, classifications, days }) =>
    withinOrganization(outer, org, 'manage', async (context) => {
      const grant = await checkGrant(context, { org, collection: slug, classifications });
      return issueToken(
        context,
        { kind: 'connection', user_id: context.actor.user.id, name, ...grant },
        days,
      );
    }),
});
