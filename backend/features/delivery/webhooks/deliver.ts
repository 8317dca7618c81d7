import { IsNull, LessThan, Not } from 'typeorm';
import { HOUR, job, type Context } from '../../../core/index.js';
import { either, prepared, sql } from '../../../platform/database/index.js';
import { shorten } from '../../../platform/markdown/index.js';
import { guardedFetch, OutboundFailure } from '../../../platform/outbound/index.js';
import { consume } from '../../../platform/rate-limiter.js';
import { hashSecret } from '../../../platform/secret-store.js';
import type { Place } from '../../forum/comments/index.js';
import { isMeantFor } from '../../forum/posts/index.js';
import type { Format, Outgoing, Refusal } from './format.js';
import { FORMATS } from './formats.js';
import { Delivery, Webhook, type WebhookEvent } from './webhook.js';

const LARGEST_ANSWER = 2 ** 20;
const REFUSAL_CHARACTERS = 200;
const LONGEST_ASKED_WAIT = HOUR;

type Outcome = Pick<Delivery, 'response_status' | 'failure'> & { refusal?: Refusal };

async function post(
  context: Context,
  format: Format,
  { url, body, headers, amend }: Outgoing,
): Promise<Outcome> {
  const { config, signal } = context;
  try {
    const response = await guardedFetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body,
      redirect: 'manual',
      allowedNetworks: config.outbound.allowed_networks,
      maxBytes: LARGEST_ANSWER,
      timeoutMs: config.webhooks.timeout_seconds * 1000,
      signal,
    });
    const refusal = await format.refusalIn(response);
    const amended = refusal && amend?.(refusal);
    if (amended) return await post(context, format, { url, body: amended, headers });
    return { response_status: response.status, failure: null, refusal };
  } catch (error) {
    if (!(error instanceof OutboundFailure)) throw error;
    const waitSeconds = error.reason === 'private_address' ? null : 0;
    return { response_status: null, failure: error.reason, refusal: { reason: null, waitSeconds } };
  }
}

/** Those who find the window full are counted too, and so spread over the windows to come. */
async function secondsUntilTurn({ db }: Context, { url, format }: Webhook): Promise<number> {
  const { pace } = FORMATS[format];
  if (!pace) return 0;
  const key = `chat:${hashSecret(url).toString('base64url')}`;
  const { used, secondsLeft } = await consume(db, { key, ...pace }, 1);
  const windowsAhead = Math.ceil(used / pace.limit) - 1;
  return windowsAhead && secondsLeft + (windowsAhead - 1) * pace.seconds;
}

/** A job names the time that it was planned for, so that a later plan calls it off. */
export function planTry(context: Context, id: number, seconds: number): Promise<Date> {
  const next_try_at = new Date(Date.now() + seconds * 1000);
  return context.transaction(async (tx) => {
    await tx.db.orm.update(Delivery, id, { next_try_at });
    await tx.enqueue(deliver, { id, planned: next_try_at.toISOString() }, seconds);
    return next_try_at;
  });
}

function record(
  context: Context,
  { id, attempts }: Delivery,
  { refusal, ...answer }: Outcome,
): Promise<void> {
  const { retries, retry_seconds } = context.config.webhooks;
  const asked = attempts < retries ? (refusal?.waitSeconds ?? null) : null;
  const words = refusal?.reason?.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  return context.transaction(async (tx) => {
    await tx.db.orm.update(Delivery, id, {
      ...answer,
      state: !refusal ? 'delivered' : asked === null ? 'failed' : 'pending',
      refusal: words ? shorten(words, REFUSAL_CHARACTERS) : null,
      attempts: attempts + 1,
      attempted_at: new Date(),
      next_try_at: null,
    });
    if (asked === null) return;
    await planTry(tx, id, Math.max(Math.min(asked, LONGEST_ASKED_WAIT), retry_seconds * 3 ** attempts));
  });
}

export const deliver = job<{ id: number; planned?: string }>({
  name: 'deliver-webhook',
  async run(context, { id, planned }): Promise<void> {
    const { orm } = context.db;
    const next_try_at = planned ? new Date(planned) : IsNull();
    const delivery = await orm.findOneBy(Delivery, { id, state: 'pending', next_try_at });
    const webhook = delivery && (await orm.findOneBy(Webhook, { id: delivery.webhook_id }));
    if (!webhook) return;
    const format = FORMATS[webhook.format];
    const request =
      (webhook.active || delivery.event === 'ping') && (await format.compose(context, webhook, delivery));
    if (!request) return void (await orm.update(Delivery, id, { state: 'withheld', next_try_at: null }));

    const wait = await secondsUntilTurn(context, webhook);
    if (wait > 0) await planTry(context, id, wait);
    else await record(context, delivery, await post(context, format, request));
  },
});

/** On a site with no webhook this is one query, and no job. A deleted post has lost its tags, and so passes any. */
export async function queueDeliveries(
  tx: Context,
  event: WebhookEvent,
  { post_id, comment_id = null }: Pick<Place, 'post_id'> & Partial<Place>,
): Promise<void> {
  const wantsIt = sql`w.active AND ${event} = ANY(w.events)`;
  if (!(await tx.db.first(prepared(sql`SELECT FROM webhooks w WHERE ${wantsIt} LIMIT 1`)))) return;
  const deliveries = await tx.db.rows<{ id: number }>(
    prepared(sql`
      INSERT INTO webhook_deliveries (webhook_id, event, post_id, comment_id)
      SELECT w.id, ${event}, p.id, ${comment_id} FROM webhooks w, posts p
      WHERE ${wantsIt} AND p.id = ${post_id} AND NOT p.held AND ${isMeantFor({ webhook: 'w' }, 'p')}
        AND ${either(sql`w.kinds = '{}'`, sql`p.kind = ANY(w.kinds)`)}
        AND ${either(sql`w.space_ids = '{}'`, sql`(SELECT w.space_ids && ARRAY[id, parent_id] FROM spaces WHERE id = p.space_id)`)}
        AND ${event === 'post.deleted' ? sql`TRUE` : either(sql`w.tags = '{}'`, sql`p.tags && w.tags`)}
        AND ${comment_id ? sql`NOT EXISTS (SELECT FROM comments WHERE id = ${comment_id} AND held)` : sql`TRUE`}
      RETURNING id`),
  );
  for (const delivery of deliveries) await tx.enqueue(deliver, delivery);
}

export const forgetDeliveries = job({
  name: 'forget-deliveries',
  everySeconds: 12 * HOUR,
  async run({ db, config }) {
    const oldest = new Date(Date.now() - config.webhooks.keep_days * 24 * HOUR * 1000);
    await db.orm.delete(Delivery, { state: Not('pending'), created_at: LessThan(oldest) });
  },
});
