import { Forbidden, hasRole, type Context } from '../../../core/index.js';
import {
  isLowered,
  MANUAL_ORGANIZATION_ID,
  type Classification,
  type CurrentDocument,
} from '../../documents/store/index.js';
import { documentPagePath } from '../reading/index.js';
import { readablePages, sitePathOf } from '../../documents/manual/index.js';
import { requireClearance, standingOf, type Standing } from '../organizations/index.js';

export type Organization = Pick<Standing['organization'], 'id' | 'slug'>;

const MANUAL = { id: MANUAL_ORGANIZATION_ID, slug: 'manual', name: 'Manual' };

export const isManual = ({ id }: Organization): boolean => id === MANUAL.id;

/** The manual has no members: in a browser, whoever is signed in proposes, and the site's administrators review. */
export const standingInManual = ({ actor, lookups }: Context): Standing => ({
  organization: MANUAL,
  role: null,
  scopes: hasRole(actor.user, 'admin') ? ['read', 'write', 'approve'] : ['read', 'write'],
  classifications: ['public'],
  collection_id: null,
  manages: false,
  reach: readablePages({ actor, lookups }),
});

/** For the review, which is the same for the manual and for an organization, and which a token needs `approve` for. */
export async function standingInReview(context: Context, org: string | undefined): Promise<Standing> {
  const { actor } = context;
  if (actor.bearer) return standingOf(context, org, 'approve');
  return org === MANUAL.slug ? standingInManual(context) : standingOf(context, org, null);
}

export const reviews = ({ scopes }: Standing): boolean => scopes.includes('approve');

export const mayReclassify = (
  { manages }: Standing,
  current: CurrentDocument | undefined,
  to: Classification,
): boolean => manages || !current || !isLowered(current.classification, to);

export function checkMayClassify(
  standing: Standing,
  current: CurrentDocument | undefined,
  to: Classification,
): void {
  requireClearance(standing, to);
  if (!mayReclassify(standing, current, to)) throw new Forbidden('proposals:only_owner_lowers');
}

export const reviewPathOf = (organization: Organization, proposalId: number): string =>
  `${isManual(organization) ? '/manual' : `/orgs/${organization.slug}`}/reviews/${proposalId}`;

export const documentPathOf = (standing: Standing, { slug, path }: CurrentDocument): string =>
  isManual(standing.organization) ? sitePathOf(slug) : documentPagePath(standing, path);
