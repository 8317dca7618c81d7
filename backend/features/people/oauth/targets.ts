import { z } from 'zod';
import { Invalid, type Context, type Member, type Scope } from '../../../core/index.js';
import { spacesArgument, spaceToGive, type Credential } from '../credentials/index.js';
import type { ConsentRequest } from './request.js';

const scopes = z.array(z.enum(['read', 'write', 'approve', 'triage']));
const classifications = z.array(z.string());

/** An organization, or one collection of it, that the person may hand to this client. */
export const Target = z.object({
  org: z.string(),
  org_name: z.string(),
  collection: z.string().nullable(),
  collection_name: z.string().nullable(),
  scopes: z.array(z.string()),
  classifications,
});
type Target = Omit<z.infer<typeof Target>, 'scopes'> & { scopes: Scope[] };

export const choice = {
  org: z.string().min(1).max(200).optional().describe("For a knowledge endpoint: the organization's slug."),
  collection: z.string().min(1).max(200).optional().describe("For one collection's endpoint: its slug."),
  scopes: scopes
    .min(1)
    .optional()
    .describe('Left out: read, write and triage, as far as the client asked for them.'),
  classifications: classifications.min(1).optional().describe('Left out: public and internal.'),
  spaces: spacesArgument,
};
type Choice = z.infer<z.ZodObject<typeof choice>>;

export async function targetsOf(context: Context<Member>, request: ConsentRequest): Promise<Target[]> {
  const { endpoint, params } = request;
  const organizations = (await endpoint.grants?.choices(context)) ?? [];
  return organizations.flatMap(({ slug, name, scopes, classifications, collections }): Target[] => {
    const whole = {
      org: slug,
      org_name: name,
      scopes: scopes.filter((scope) => request.scopes.includes(scope)),
      classifications,
    };
    if (!endpoint.reach.includes('collection'))
      return [{ ...whole, collection: null, collection_name: null }];
    return collections
      .filter((collection) => collection.slug === (params.slug ?? collection.slug))
      .map((collection) => ({ ...whole, collection: collection.slug, collection_name: collection.name }));
  });
}

function within<Item>(field: string, offered: readonly Item[], chosen: readonly Item[]): Item[] {
  const kept = offered.filter((item) => chosen.includes(item));
  if (kept.length === 0) throw new Invalid(field, 'errors:not_one_of', { values: offered.join(', ') });
  return kept;
}

/** What the credential opens: no more than the client asked for, the person chose, and the person has. */
export async function reachOf(
  context: Context<Member>,
  request: ConsentRequest,
  chosen: Choice,
): Promise<Pick<Credential, 'scopes'> & Partial<Credential>> {
  const wanted: Scope[] = chosen.scopes ?? ['read', 'write', 'triage'];
  const { grants } = request.endpoint;
  // On the forum, writing comes with reading, as it does for a personal token.
  if (!grants)
    return {
      scopes: within('scopes', request.scopes, ['read', ...wanted]),
      space_id: await spaceToGive(context, chosen.spaces),
    };

  const target = (await targetsOf(context, request)).find(
    ({ org, collection }) => org === chosen.org && collection === (chosen.collection ?? null),
  );
  if (!target) throw new Invalid('org', 'oauth:choose_target');
  return grants.check(context, {
    org: target.org,
    collection: target.collection ?? undefined,
    scopes: within('scopes', target.scopes, wanted),
    classifications:
      chosen.classifications && within('classifications', target.classifications, chosen.classifications),
  });
}
