import { z } from 'zod';
import { Conflict, Forbidden, guests, operation, type App, type Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { randomSecret } from '../../../platform/secret-store.js';
import {
  absorbUnclaimed,
  refuseSuspended,
  requireWayIn,
  secretArgument,
  signInOrAwaitCode,
} from '../accounts/index.js';
import { checksOf, flowIsOver, saveFlow, takeFlow, type Flow } from './flow.js';
import { linkIdentity } from './identities.js';
import { providerId, type OutsidePerson, type Provider } from './provider.js';
import { findProvider } from './providers.js';
import { applyClaim, hasOwnGroups } from '../groups/index.js';

const callbackOf = ({ url }: App, { id }: Provider): string => url(`/login/${id}/callback`);

function blame({ log }: App, { id, name }: Provider, err: unknown): never {
  log.warn({ err, provider: id }, 'an outside sign-in failed');
  throw new Conflict('accounts:provider_failed', { name });
}

export const startOutside = operation({
  name: 'outside_start',
  summary:
    'Begin to sign in at an outside provider or, when signed in, to link it. Send the browser to `url`, and keep `flow` for its return.',
  route: 'POST /auth/outside/:provider',
  access: guests,
  effect: 'create',
  openWorld: true,
  input: z.object({
    provider: providerId,
    next: z.string().max(2000).default('/'),
    invitation: secretArgument.optional(),
  }),
  output: z.object({ url: z.string(), flow: z.string() }),
  async run(context, { provider: id, next, invitation = null }) {
    const provider = findProvider(context, id);
    const { buildAuthorizationUrl, calculatePKCECodeChallenge } = await import('openid-client');
    const client = await provider.client().catch((error: unknown) => blame(context, provider, error));
    const flow = randomSecret();
    await saveFlow(context, flow, {
      provider: id,
      session_id: context.actor.sessionId,
      next,
      invitation,
      newcomer: null,
    });
    const { expectedState, pkceCodeVerifier } = checksOf(context, flow);
    const url = buildAuthorizationUrl(client, {
      redirect_uri: callbackOf(context, provider),
      scope: provider.scope,
      state: expectedState,
      code_challenge: await calculatePKCECodeChallenge(pkceCodeVerifier),
      code_challenge_method: 'S256',
    });
    return { url: url.href, flow };
  },
});

const outcome = z.enum(['signed_in', 'two_step', 'linked', 'newcomer']);

async function arrive(
  context: Context,
  token: string,
  flow: Flow,
  person: OutsidePerson,
): Promise<z.infer<typeof outcome>> {
  const { db, actor } = context;
  const provenEmail = person.email_verified ? person.email : null;
  if (actor.user) {
    await linkIdentity(context, actor.user.id, flow.provider, person);
    await absorbUnclaimed(context, actor.user.id, provenEmail);
    return 'linked';
  }
  const known = await db.first<{ id: number }>(sql`
    UPDATE outside_identities SET picture_url = ${person.picture_url ?? null}
    WHERE issuer = ${person.issuer} AND subject = ${person.subject} RETURNING user_id AS id`);
  if (known) {
    await refuseSuspended(context, known.id);
    await absorbUnclaimed(context, known.id, provenEmail);
    if (person.groups) await applyClaim(context, known.id, person.groups);
    return (await signInOrAwaitCode(context, known.id)) ? 'signed_in' : 'two_step';
  }
  await requireWayIn(context, flow.invitation !== null, provenEmail);
  await saveFlow(context, token, { ...flow, newcomer: person });
  return 'newcomer';
}

export const finishOutside = operation({
  name: 'outside_finish',
  summary:
    'Take the answer of an outside provider. A newcomer goes on to outside_register with the same `flow`, and `two_step` to auth_two_step.',
  route: 'POST /auth/outside/:provider/answer',
  access: guests,
  effect: 'update',
  openWorld: true,
  input: z.object({
    provider: providerId,
    flow: secretArgument.optional(),
    query: z.string().max(8000).describe('The query string that the browser came back with.'),
  }),
  output: z.object({ outcome, next: z.string() }),
  async run(context, { provider: id, flow: token = '', query }) {
    const provider = findProvider(context, id);
    const flow = await takeFlow(context, token);
    // The session that began it must be the one that ends it: only so is an identity ever linked.
    if (flow?.provider !== id || flow.newcomer || flow.session_id !== context.actor.sessionId)
      throw flowIsOver();
    const callback = Object.assign(new URL(callbackOf(context, provider)), { search: query });
    if (callback.searchParams.get('error') === 'access_denied')
      throw new Forbidden('accounts:provider_declined', { name: provider.name });
    const person = await provider
      .identify(callback, checksOf(context, token), await hasOwnGroups(context))
      .catch((error: unknown) => blame(context, provider, error));
    return { outcome: await arrive(context, token, flow, person), next: flow.next };
  },
});
