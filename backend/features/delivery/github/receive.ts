import { createHmac } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { z } from 'zod';
import { done, guests, Invalid, operation, Unauthenticated, type Context } from '../../../core/index.js';
import { sameSecret } from '../../../platform/secret-store.js';
import { GithubConnection, THE_ONE } from './connection.js';
import { readEvent } from './events.js';
import { linkWorks } from './link.js';

/** GitHub sends nothing larger. */
const PAYLOAD_BYTES = 25 * 2 ** 20;
const SIGNATURE = /^sha256=[\da-f]{64}$/;

async function signedBody({ db, upload }: Context, signature: string): Promise<string> {
  if (!SIGNATURE.test(signature)) throw new Invalid('x-hub-signature-256', 'github:unsigned');
  const connection = await db.orm.findOneBy(GithubConnection, THE_ONE);
  if (!connection) throw new Unauthenticated('github:not_connected');
  const body = await buffer(upload);
  const expected = `sha256=${createHmac('sha256', connection.secret).update(body).digest('hex')}`;
  if (!sameSecret(signature, expected)) throw new Unauthenticated('github:bad_signature');
  return body.toString();
}

/** Unless its webhook is set to JSON, GitHub wraps the payload in a form. */
function payloadIn(body: string): unknown {
  try {
    return JSON.parse(body.startsWith('payload=') ? (new URLSearchParams(body).get('payload') ?? '') : body);
  } catch {
    throw new Invalid('body', 'github:not_json');
  }
}

export const receiveGithub = operation({
  name: 'github_receive',
  summary: "For a GitHub repository's webhook: links pull requests and commits to the posts that they name.",
  route: 'POST /integrations/github',
  access: guests,
  effect: 'idempotent',
  // GitHub never tries again by itself, so a busy minute must not meet a visitor's limit.
  background: true,
  upload: () => PAYLOAD_BYTES,
  headers: ['x-github-event', 'x-hub-signature-256'],
  input: z.object({
    'x-github-event': z.string().default(''),
    'x-hub-signature-256': z.string().default(''),
  }),
  // The repository's log shows the answer, so it must not tell which posts exist.
  output: done,
  async run(context, headers) {
    const body = await signedBody(context, headers['x-hub-signature-256']);
    const { repository, ...news } = readEvent(headers['x-github-event'], payloadIn(body));
    await context.transaction(async (tx) => {
      // This row's lock also has deliveries take turns: a merge sends two at once.
      await tx.db.orm.update(GithubConnection, THE_ONE, {
        heard_at: new Date(),
        heard_from: repository?.full_name ?? null,
      });
      if (repository) await linkWorks(tx, repository, news);
    });
    return { ok: true };
  },
});
