import { z } from 'zod';
import {
  adminsInBrowser,
  fetchPage,
  id,
  NotFound,
  operation,
  orderBy,
  pageArguments,
  pageOf,
  time,
} from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { deliver, planTry } from './deliver.js';
import { Delivery, DELIVERY_STATES, findWebhook, ShownWebhook, webhookId } from './webhook.js';

const ShownDelivery = z.object({
  id: z.int(),
  event: z.string(),
  post_id: z.int().nullable(),
  comment_id: z.int().nullable(),
  state: z
    .enum(DELIVERY_STATES)
    .describe('Withheld: its subject was hidden or deleted, or the webhook was paused.'),
  attempts: z.int(),
  response_status: z.int().nullable(),
  failure: z.string().nullable().describe('Why the last try got no answer.'),
  refusal: z.string().nullable().describe('Why a chat service refused the last try, in its own words.'),
  created_at: time,
  attempted_at: time.nullable(),
  next_try_at: time.nullable().describe('Of a pending delivery that was put off.'),
});

export const listDeliveries = operation({
  name: 'webhook_deliveries',
  summary: 'A webhook and what was sent to it, newest first.',
  route: 'GET /admin/webhooks/:webhook_id/deliveries',
  access: adminsInBrowser,
  effect: 'read',
  input: z.object({ webhook_id: webhookId, ...pageArguments }),
  output: pageOf(ShownDelivery).extend({ webhook: ShownWebhook }),
  run: async (context, { webhook_id, ...paging }) => ({
    webhook: await findWebhook(context, webhook_id),
    ...(await fetchPage<Delivery>(context, paging, {
      select: sql`SELECT * FROM webhook_deliveries`,
      where: sql`webhook_id = ${webhook_id}`,
      order: orderBy('deliveries', 'DESC', { id: 'int' }),
    })),
  }),
});

export const pingWebhook = operation({
  name: 'webhook_ping',
  summary: 'Send a webhook the event "ping", to try it.',
  route: 'POST /admin/webhooks/:webhook_id/ping',
  access: adminsInBrowser,
  effect: 'create',
  input: z.object({ webhook_id: webhookId }),
  output: ShownDelivery,
  run: (context, { webhook_id }) =>
    context.transaction(async (tx) => {
      await findWebhook(tx, webhook_id);
      const { id } = await tx.db.orm.save(Delivery, { webhook_id, event: 'ping' });
      await tx.enqueue(deliver, { id });
      return tx.db.orm.findOneByOrFail(Delivery, { id });
    }),
});

export const redeliver = operation({
  name: 'webhook_redeliver',
  summary: 'Try a delivery anew at once, under the same webhook-id.',
  route: 'POST /admin/webhook-deliveries/:delivery_id/retry',
  access: adminsInBrowser,
  effect: 'update',
  input: z.object({ delivery_id: id }),
  output: ShownDelivery,
  run: (context, { delivery_id }) =>
    context.transaction(async (tx) => {
      const delivery = await tx.db.orm.findOne(Delivery, {
        where: { id: delivery_id },
        lock: { mode: 'pessimistic_write' },
      });
      if (!delivery) throw new NotFound('admin:webhooks.no_delivery');
      const repeats = delivery.repeats + Number(delivery.state === 'delivered');
      const anew = { state: 'pending', attempts: 0, repeats } as const;
      await tx.db.orm.update(Delivery, delivery_id, anew);
      return { ...delivery, ...anew, next_try_at: await planTry(tx, delivery_id, 0) };
    }),
});
