import { ArrayContains } from 'typeorm';
import { z } from 'zod';
import {
  adminsInBrowser,
  Conflict,
  done,
  Invalid,
  localeArgument,
  on,
  operation,
  type Context,
} from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { isWebAddress } from '../../../platform/outbound/index.js';
import { findSpace, POST_KINDS, spaceSlug, tagName } from '../../forum/posts/index.js';
import { recordAudit } from '../../site/audit/index.js';
import { FORMATS } from './formats.js';
import { newSecret } from './json.js';
import {
  findWebhook,
  ShownWebhook,
  spacesOfWebhook,
  Webhook,
  WEBHOOK_EVENTS,
  WEBHOOK_FORMATS,
  webhookId,
} from './webhook.js';

const MOST_WEBHOOKS = 20;
const MOST_TAGS = 50;
const MOST_SPACES = 200;

const address = z.string().trim().min(1).max(2000).refine(isWebAddress, { error: 'admin:webhooks.bad_url' });
const distinct = <T>(chosen: T[]): T[] => [...new Set(chosen)];
const events = z.array(z.enum(WEBHOOK_EVENTS)).min(1).overwrite(distinct);
const options = {
  format: z.enum(WEBHOOK_FORMATS).optional().describe('At first, json.'),
  secret: z
    .string()
    .trim()
    .min(1)
    .max(200)
    .optional()
    .describe('What a Feishu or DingTalk bot gives to sign with.'),
  locale: localeArgument.optional().describe('The language of chat messages, such as en. At first, yours.'),
  kinds: z
    .array(z.enum(POST_KINDS))
    .overwrite(distinct)
    .optional()
    .describe('Only posts of these kinds. Empty: any.'),
  tags: z
    .array(tagName)
    .max(MOST_TAGS)
    .overwrite(distinct)
    .optional()
    .describe('Only posts with one of these tags. Empty: any.'),
  spaces: z
    .array(spaceSlug)
    .max(MOST_SPACES)
    .optional()
    .describe(
      'Only posts in these spaces, and in their children that are not private. Empty: any that is not private.',
    ),
};

const WithSecret = ShownWebhook.extend({
  secret: z.string().describe('Signs the deliveries. It is shown only now.'),
});
const Listed = ShownWebhook.extend({
  last_state: z.string().nullable().describe('Of the latest delivery that was tried.'),
});

/** Moderators read the audit log, and the rest of such an address is often a key. */
const hostOf = ({ url }: Webhook): { host: string } => ({ host: new URL(url).host });

/** Stoa makes the secret for JSON, and a chat service gives out its own or has none. */
function secretFor(format: Webhook['format'], given: string | undefined, before?: Webhook): string {
  if (given && !FORMATS[format].takesSecret) throw new Invalid('secret', 'admin:webhooks.takes_no_secret');
  if (given) return given;
  if (format === before?.format) return before.secret;
  return format === 'json' ? newSecret() : '';
}

const idsOf = async (tx: Context, slugs?: string[]): Promise<number[] | undefined> =>
  slugs && distinct(await Promise.all(slugs.map(async (slug) => (await findSpace(tx, slug)).id)));

/** One that named only this space would otherwise hear of all the others, so it is paused. */
export const forgetSpace = on('space.deleting', ({ db }, { space_id }) =>
  db.run(sql`
    UPDATE webhooks SET space_ids = array_remove(space_ids, ${space_id}), active = active AND cardinality(space_ids) > 1
    WHERE ${space_id} = ANY(space_ids)`),
);

export const listWebhooks = operation({
  name: 'webhook_list',
  summary: "The site's webhooks, and the events that one can ask for.",
  route: 'GET /admin/webhooks',
  access: adminsInBrowser,
  effect: 'read',
  input: z.object({}),
  output: z.object({ items: z.array(Listed), events: z.array(z.enum(WEBHOOK_EVENTS)) }),
  run: async ({ db }) => ({
    events: [...WEBHOOK_EVENTS],
    items: await db.rows<z.input<typeof Listed>>(sql`
      SELECT w.*, ${spacesOfWebhook}, (
        SELECT state FROM webhook_deliveries WHERE webhook_id = w.id AND attempts > 0 ORDER BY id DESC LIMIT 1
      ) AS last_state FROM webhooks w ORDER BY id`),
  }),
});

export const createWebhook = operation({
  name: 'webhook_create',
  summary: 'Have these events posted to an address, as signed JSON or as chat messages.',
  route: 'POST /admin/webhooks',
  access: adminsInBrowser,
  effect: 'create',
  input: z.object({ url: address, events, ...options }),
  output: WithSecret,
  run: (context, { format = 'json', locale = context.locale, secret, spaces, ...chosen }) =>
    context.transaction(async (tx) => {
      if ((await tx.db.orm.count(Webhook)) >= MOST_WEBHOOKS)
        throw new Conflict('admin:webhooks.too_many', { limit: MOST_WEBHOOKS });
      const { id } = await tx.db.orm.save(Webhook, {
        ...chosen,
        space_ids: await idsOf(tx, spaces),
        format,
        locale,
        secret: secretFor(format, secret),
      });
      const webhook = await findWebhook(tx, id);
      await recordAudit(tx, 'webhook.create', hostOf(webhook));
      return webhook;
    }),
});

export const updateWebhook = operation({
  name: 'webhook_update',
  summary: 'Change a webhook, or pause it. A new format drops the old secret.',
  route: 'PATCH /admin/webhooks/:webhook_id',
  access: adminsInBrowser,
  effect: 'idempotent',
  input: z.object({
    webhook_id: webhookId,
    url: address.optional(),
    events: events.optional(),
    ...options,
    active: z.boolean().optional(),
  }),
  output: ShownWebhook.extend({
    secret: z.string().optional().describe('The new one, after a change to json. It is shown only now.'),
  }),
  run: (context, { webhook_id, secret, spaces, ...chosen }) =>
    context.transaction(async (tx) => {
      const before = await findWebhook(tx, webhook_id);
      await tx.db.orm.update(Webhook, webhook_id, {
        ...chosen,
        space_ids: await idsOf(tx, spaces),
        secret: secretFor(chosen.format ?? before.format, secret, before),
      });
      const webhook = await findWebhook(tx, webhook_id);
      await recordAudit(tx, 'webhook.update', hostOf(webhook));
      const isNew = webhook.format === 'json' && before.format !== 'json';
      return { ...webhook, secret: isNew ? webhook.secret : undefined };
    }),
});

export const rotateWebhookSecret = operation({
  name: 'webhook_rotate',
  summary: 'Give a webhook a new secret, which signs every try from now on.',
  route: 'POST /admin/webhooks/:webhook_id/rotate',
  access: adminsInBrowser,
  effect: 'update',
  input: z.object({ webhook_id: webhookId }),
  output: WithSecret,
  run: (context, { webhook_id }) =>
    context.transaction(async (tx) => {
      const webhook = { ...(await findWebhook(tx, webhook_id)), secret: newSecret() };
      if (webhook.format !== 'json') throw new Conflict('admin:webhooks.secret_is_theirs');
      await tx.db.orm.update(Webhook, webhook_id, { secret: webhook.secret });
      await recordAudit(tx, 'webhook.update', hostOf(webhook));
      return webhook;
    }),
});

export const deleteWebhook = operation({
  name: 'webhook_delete',
  summary: 'Remove a webhook with its log. What it has not yet delivered is dropped.',
  route: 'DELETE /admin/webhooks/:webhook_id',
  access: adminsInBrowser,
  effect: 'delete',
  input: z.object({ webhook_id: webhookId }),
  output: done,
  run: (context, { webhook_id }) =>
    context.transaction(async (tx) => {
      await recordAudit(tx, 'webhook.delete', hostOf(await findWebhook(tx, webhook_id)));
      await tx.db.orm.delete(Webhook, webhook_id);
      return { ok: true };
    }),
});

/** A tag that is removed stays in a filter, which would otherwise open to every post. */
export async function renameInFilters(
  { db }: Context,
  { from, to }: { from: string; to: string | null },
): Promise<void> {
  if (!to) return;
  for (const { id, tags } of await db.orm.findBy(Webhook, { tags: ArrayContains([from]) }))
    await db.orm.update(Webhook, id, { tags: distinct(tags.map((tag) => (tag === from ? to : tag))) });
}
