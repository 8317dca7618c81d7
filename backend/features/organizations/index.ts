import { feature } from '../../core/index.js';
import { listGrantChoices } from './grant.js';
import * as organization from './organization.js';
import * as tokens from './tokens.js';

export type * from './events.js';
export { checkGrant, type Grant, type GrantChoice } from './grant.js';
export { admitMember, reviewersOf, withinOrganization } from './membership.js';
export { displayName, organizationPath } from './organization.js';
export { classifications, scopes, type KnowledgeScope, type OrganizationRole } from './roles.js';
export { slugOfName } from './slug.js';
export * from './standing.js';
export { actorOfSubmitter, type Submitter } from './submitter.js';
export { daysToLive, IssuedCredential } from './tokens.js';

export const organizations = feature({
  operations: [
    organization.createOrganization,
    organization.listOrganizations,
    organization.organizationDetail,
    organization.renameOrganization,
    organization.deleteOrganization,
    tokens.createOrganizationToken,
    tokens.listOrganizationTokens,
    tokens.rotateOrganizationToken,
    tokens.revokeOrganizationToken,
    listGrantChoices,
  ],
});
