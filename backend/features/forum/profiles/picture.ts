import { Readable } from 'node:stream';
import { z } from 'zod';
import {
  Conflict,
  done,
  download,
  HOUR,
  isStaffInBrowser,
  job,
  membersInBrowser,
  NotFound,
  on,
  operation,
  OperationError,
  perHour,
  readers,
  spend,
  type Context,
  type Member,
} from '../../../core/index.js';
import { quick, sql } from '../../../platform/database/index.js';
import { only } from '../../../platform/operator-error.js';
import { guardedFetch, OutboundFailure } from '../../../platform/outbound/index.js';
import { requireVerified } from '../../people/accounts/index.js';
import { pictureAt, providerId } from '../../people/outside-sign-in/index.js';
import { removeFiles, storeRedrawn } from '../attachments/index.js';

const AVATAR = { width: 192, height: 192, format: 'webp', fit: 'cover' } as const;
const FETCH_MS = 15_000;

/** With `keepOwn`, a picture that the member has already stays. The file that is not used goes in a job. */
export function setPicture(
  context: Context,
  userId: number,
  key: string | null,
  keepOwn = false,
): Promise<void> {
  return context.transaction(async ({ db, enqueue }) => {
    const user = await db.first<{ avatar_key: string | null }>(
      sql`SELECT avatar_key FROM users WHERE id = ${userId} FOR UPDATE`,
    );
    const takesIt = user && !(keepOwn && user.avatar_key);
    if (takesIt) await db.run(sql`UPDATE users SET avatar_key = ${key} WHERE id = ${userId}`);
    const unused = takesIt ? user.avatar_key : key;
    if (unused) await enqueue(removeFiles, { keys: [unused] });
  });
}

/** Gives a member who has no picture the one that they have elsewhere. It throws if that is no picture. */
export const offerPicture = async (context: Context, userId: number, file: Uint8Array): Promise<void> =>
  setPicture(context, userId, await storeRedrawn(context, Readable.from([file]), AVATAR), true);

/** For an account that is merged into another, before it is deleted. */
export async function passPictureOn(
  tx: Context,
  from: { id: number; avatar_key: string | null },
  toId: number,
): Promise<void> {
  if (!from.avatar_key) return;
  await tx.db.run(sql`UPDATE users SET avatar_key = NULL WHERE id = ${from.id}`);
  await setPicture(tx, toId, from.avatar_key, true);
}

// The server fetches it, so that no reader's browser asks the provider for anything.
async function fetchPicture({ config, signal, log }: Context, url: string): Promise<Uint8Array> {
  try {
    const response = await guardedFetch(url, {
      allowedNetworks: config.outbound.allowed_networks,
      maxBytes: config.limits.attachment_bytes,
      timeoutMs: FETCH_MS,
      signal,
    });
    if (response.ok) return new Uint8Array(await response.arrayBuffer());
    log.warn({ status: response.status }, 'a picture could not be fetched');
  } catch (err) {
    if (!(err instanceof OutboundFailure)) throw err;
    log.warn({ err }, 'a picture could not be fetched');
  }
  throw new Conflict('profile:picture_not_fetched');
}

export const fetchOfferedPicture = job<{ user_id: number; url: string }>({
  name: 'offered-picture',
  async run(context, { user_id, url }) {
    // If it is refused, the member keeps their initial, and can ask again under Account.
    await fetchPicture(context, url)
      .then((file) => offerPicture(context, user_id, file))
      .catch(only(OperationError));
  },
});

export const pictureSubscribers = [
  on('user.picture_offered', ({ enqueue }, offer) => enqueue(fetchOfferedPicture, offer)),
  on('user.deleting', (tx, { user_id }) => setPicture(tx, user_id, null)),
];

async function changeOwn(
  context: Context<Member>,
  source: () => AsyncIterable<Uint8Array> | Promise<AsyncIterable<Uint8Array>>,
): Promise<{ ok: boolean }> {
  const { id } = context.actor.user;
  await requireVerified(context);
  await spend(context, [perHour(`attachments:${id}`, context.config.rates.attachments_per_hour)]);
  await setPicture(context, id, await storeRedrawn(context, await source(), AVATAR));
  return { ok: true };
}

export const uploadPicture = operation({
  name: 'avatar_upload',
  summary:
    'Set your picture from an image, as the body of the request. It is cut to a square and drawn anew.',
  route: 'PUT /account/avatar',
  access: membersInBrowser,
  effect: 'update',
  upload: (limits) => limits.attachment_bytes,
  input: z.object({}),
  output: done,
  run: (context) => changeOwn(context, () => context.upload),
});

export const takePicture = operation({
  name: 'avatar_take',
  summary: 'Set your picture to a copy of the one at a provider that you sign in with.',
  route: 'POST /account/avatar/:provider',
  access: membersInBrowser,
  effect: 'update',
  openWorld: true,
  input: z.object({ provider: providerId }),
  output: done,
  async run(context, { provider }) {
    const url = await pictureAt(context, context.actor.user.id, provider);
    if (!url) throw new NotFound('profile:no_outside_picture');
    return changeOwn(context, async () => Readable.from([await fetchPicture(context, url)]));
  },
});

export const removePicture = operation({
  name: 'avatar_remove',
  summary: 'Remove your picture.',
  route: 'DELETE /account/avatar',
  access: membersInBrowser,
  effect: 'delete',
  input: z.object({}),
  output: done,
  async run(context) {
    await setPicture(context, context.actor.user.id, null);
    return { ok: true };
  },
});

export const showPicture = operation({
  name: 'avatar_download',
  summary: "A member's picture, as WebP. An author's `avatar_url` leads here.",
  route: 'GET /avatars/:key',
  access: readers,
  effect: 'read',
  background: true,
  picture: true,
  input: z.object({ key: z.string().min(1).max(100) }),
  output: download,
  async run({ db, files, actor }, { key }) {
    const shown = await db.first(
      quick(
        sql`SELECT FROM users WHERE avatar_key = ${key} AND (NOT bio_hidden OR id = ${actor.user?.id ?? null} OR ${isStaffInBrowser(actor)})`,
      ),
    );
    if (!shown) throw new NotFound('profile:no_picture');
    // A new picture has a new address.
    return { type: 'image/webp', body: await files.read(key), inline: true, maxAge: 30 * 24 * HOUR };
  },
});
