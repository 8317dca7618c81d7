import { z } from 'zod';
import { membersInBrowser, operation } from '../../../core/index.js';
import { requireTwoStepIfDue } from '../accounts/index.js';
import { Credential, modeArgument, modeFor } from '../credentials/index.js';
import { OAuthGrant } from './grants.js';
import { keepClient } from './records.js';
import { answerOnce, findRequest } from './request.js';
import { isLoopback } from './resource.js';
import { choice, reachOf, Target, targetsOf } from './targets.js';

const request = z
  .string()
  .max(200)
  .default('')
  .describe('From the cookie that the authorization endpoint set.');
const onward = z.object({ url: z.string().describe('Where the browser goes next.') });

const isWeb = ({ protocol }: URL): boolean => protocol === 'https:' || protocol === 'http:';
const destinationOf = (redirect: URL): string => (isWeb(redirect) ? redirect.host : `${redirect.protocol}//`);

export const consentDetail = operation({
  name: 'consent_detail',
  summary: 'What an OAuth client asks for, where it will redirect, and what you can hand to it.',
  route: 'POST /oauth/consent/detail',
  access: membersInBrowser,
  effect: 'read',
  input: z.object({ request }),
  output: z.object({
    client_name: z.string(),
    publisher: z.string().nullable(),
    redirect_uri: z.string(),
    destination: z.string(),
    on_this_device: z.boolean(),
    endpoint: z.string(),
    forum: z.boolean(),
    scopes: z.array(z.string()),
    targets: z.array(Target),
  }),
  async run(context, { request }) {
    const asked = await findRequest(context, request);
    const { client_name, publisher, redirect, path, scopes } = asked;
    return {
      client_name,
      publisher,
      redirect_uri: redirect.href,
      destination: destinationOf(redirect),
      on_this_device: !isWeb(redirect) || isLoopback(redirect.hostname),
      endpoint: path,
      forum: !asked.endpoint.grants,
      scopes,
      targets: await targetsOf(context, asked),
    };
  },
});

export const giveConsent = operation({
  name: 'consent_give',
  summary: 'Let an OAuth client act for you on the endpoint that it asked for.',
  route: 'POST /oauth/consent',
  access: membersInBrowser,
  effect: 'create',
  input: z.object({ request, ...choice, mode: modeArgument }),
  output: onward,
  run: (context, { request, mode, ...chosen }) =>
    answerOnce(
      context,
      request,
      (first) => 'login' in first && first.login.accountId === String(context.actor.user.id),
      () =>
        context.transaction(async (tx) => {
          requireTwoStepIfDue(tx.actor);
          const user_id = tx.actor.user.id;
          const asked = await findRequest(tx, request);
          const reach = await reachOf(tx, asked, chosen);
          const { id } = await tx.db.orm.save(
            tx.db.orm.create(Credential, {
              ...reach,
              mode: modeFor(tx.actor, reach.scopes, mode),
              kind: 'oauth',
              user_id,
              name: asked.client_name,
              endpoint: asked.path,
            }),
          );
          await tx.db.orm.insert(OAuthGrant, {
            credential_id: id,
            client_id: asked.client_id,
            resource: asked.resource,
            destination: destinationOf(asked.redirect),
          });
          await keepClient(tx, asked.client_id);
          return asked.answer(tx, {
            login: { accountId: String(user_id) },
            consent: { grantId: String(id) },
          });
        }),
    ),
});

export const refuseConsent = operation({
  name: 'consent_refuse',
  summary: 'Tell an OAuth client no.',
  route: 'POST /oauth/consent/refusal',
  access: membersInBrowser,
  effect: 'update',
  input: z.object({ request }),
  output: onward,
  run: (context, { request }) =>
    answerOnce(
      context,
      request,
      (first) => 'error' in first,
      () =>
        context.transaction(async (tx) =>
          (await findRequest(tx, request)).answer(tx, { error: 'access_denied' }),
        ),
    ),
});
