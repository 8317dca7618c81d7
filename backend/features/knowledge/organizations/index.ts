import { feature, on } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { Collection, Membership, StoredInvitation } from './entities.js';
import { listGrantChoices } from './grant.js';
import { invite, listInvitations, withdrawInvitation } from './invite.js';
import { acceptInvitation, declineInvitation, listMyInvitations, previewInvitation } from './join.js';
import * as organization from './organization.js';
import { leaveEveryOrganization, listPeople, removePerson, updatePerson } from './people.js';
import * as tokens from './tokens.js';

export { Collection };
export type * from './events.js';
export { checkGrant, grants } from './grant.js';
export { reviewersOf, withinOrganization } from './membership.js';
export { displayName, organizationPath } from './organization.js';
export { classifications } from './roles.js';
export { slugOfName } from './slug.js';
export * from './standing.js';
export { actorOfSubmitter } from './submitter.js';
export { daysToLive, IssuedCredential } from './tokens.js';

export const organizations = feature({
  operations: [
    organization.createOrganization,
    organization.listOrganizations,
    organization.organizationDetail,
    organization.renameOrganization,
    organization.deleteOrganization,
    listPeople,
    updatePerson,
    removePerson,
    invite,
    listInvitations,
    withdrawInvitation,
    listMyInvitations,
    previewInvitation,
    acceptInvitation,
    declineInvitation,
    tokens.createOrganizationToken,
    tokens.listOrganizationTokens,
    tokens.rotateOrganizationToken,
    tokens.revokeOrganizationToken,
    listGrantChoices,
  ],
  entities: [Membership, StoredInvitation, Collection],
  subscribers: [on('user.deleting', leaveEveryOrganization)],
  lookups: {
    isCleared: (user, organization, classifications) => sql`EXISTS (
      SELECT FROM organization_members m WHERE m.organization_id = ${organization} AND m.user_id = ${user}
        AND (m.role = 'owner' OR m.classifications @> ${classifications}))`,
    organizationName: (id) => sql`(SELECT name FROM organizations WHERE id = ${id})`,
    collectionName: (id) => sql`(SELECT name FROM collections WHERE id = ${id})`,
  },
  personalData: {
    organizations: (userId) => sql`
      SELECT o.id, o.slug, o.name, m.role, m.classifications, m.joined_at FROM organization_members m
      JOIN organizations o ON o.id = m.organization_id WHERE m.user_id = ${userId}`,
  },
});
