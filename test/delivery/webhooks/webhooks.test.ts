import { Webhook } from 'standardwebhooks';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { settled } from '../notifications/inbox.js';
import { aBug, ownSite, sharedSite, times, unique, type Person } from '../../support/index.js';
import { BOT_SECRET, SERVICES } from './chat-services.js';
import { startReceiver } from './receiver.js';

const site = ownSite({
  env: {
    STOA_OUTBOUND_ALLOWED_NETWORKS: '127.0.0.0/8',
    STOA_WEBHOOKS_RETRIES: '1',
  },
});
const PATIENCE = { timeout: 20_000, interval: 40 };

let admin: Person, member: Person;
beforeAll(async () => void ([admin, member] = [await site.admin(), await site.member()]));

/** Lets the time pass for which deliveries were put off. A ping to a webhook of no concern wakes their worker. */
async function skipTheWait() {
  await site.sql(`DELETE FROM rate_limits WHERE key LIKE 'chat:%'`);
  await site.sql(`UPDATE pgboss.job SET start_after = now() WHERE name = 'deliver-webhook'`);
  const { webhook_id, log } = await aWebhook(['report.created']);
  await admin.call('webhook_ping', { webhook_id });
  await expect.poll(log, PATIENCE).toMatchObject([{ state: 'delivered' }]);
}

/** For how many seconds the next try of this delivery was put off. */
async function waitOf({ id }: { id: number }) {
  const [{ seconds }] = await site.sql(
    `SELECT extract(epoch FROM start_after - created_on)::int AS seconds FROM pgboss.job
     WHERE name = 'deliver-webhook' AND state = 'created' AND data ->> 'id' = $1`,
    [String(id)],
  );
  return seconds;
}

async function aWebhook(
  events: string[],
  { by = admin, ...options }: Record<string, unknown> & { by?: Person } = {},
) {
  const receiver = await startReceiver();
  const { id: webhook_id, secret } = await by.call('webhook_create', {
    url: receiver.url,
    events,
    ...options,
  });
  onTestFinished(() => by.call('webhook_delete', { webhook_id }));
  const log = async () => (await by.call('webhook_deliveries', { webhook_id })).items;
  async function received() {
    await settled(site, 'deliver-webhook');
    return receiver.requests.map(({ body }) => JSON.parse(body));
  }
  return { receiver, webhook_id, secret, log, received };
}

test('the chosen events arrive as data, with a signature that the standard library accepts', async () => {
  const { receiver, webhook_id, secret, log, received } = await aWebhook(['post.created', 'comment.created']);
  const post = await member.call('post_create', aBug({ title: '"},<script>alert(1)</script> 导出' }));
  await member.call('post_update', { post_id: post.id, body: 'Edited.' });
  await member.call('comment_create', { post_id: post.id, body: 'More.' });

  expect(await received()).toMatchObject([
    { type: 'post.created', data: { post: { id: post.id, title: post.title } } },
    { type: 'comment.created', data: { comment: { body: 'More.' } } },
  ]);
  const [{ body, headers }] = receiver.requests;
  expect(new Webhook(secret).verify(body, headers)).toHaveProperty('type', 'post.created');
  expect(await log()).toMatchObject(Array(2).fill({ state: 'delivered', attempts: 1, response_status: 204 }));
  expect(JSON.stringify(await admin.call('webhook_list'))).not.toContain(secret);

  const rotated = await admin.call('webhook_rotate', { webhook_id });
  await admin.call('webhook_ping', { webhook_id });
  await received();
  const ping = receiver.requests[2];
  expect(new Webhook(rotated.secret).verify(ping.body, ping.headers)).toHaveProperty('type', 'ping');
  expect(() => new Webhook(secret).verify(ping.body, ping.headers)).toThrow();
});

test('a failure is tried again under the same id, and sending anew carries nothing that was hidden since', async () => {
  const { receiver, log } = await aWebhook(['post.created']);
  receiver.answer = () => [500];
  const { id: post_id } = await member.call('post_create', aBug());
  await expect.poll(log, PATIENCE).toMatchObject([{ state: 'pending', attempts: 1 }]);
  await skipTheWait();
  await expect.poll(log, PATIENCE).toMatchObject([{ state: 'failed', attempts: 2, response_status: 500 }]);
  const [{ id: delivery_id }] = await log();

  receiver.answer = () => [200];
  await admin.call('post_hide', { post_id });
  await admin.call('webhook_redeliver', { delivery_id });
  await expect.poll(log, PATIENCE).toMatchObject([{ state: 'withheld' }]);
  expect(receiver.requests).toHaveLength(2);

  await admin.call('post_restore', { post_id });
  await admin.call('webhook_redeliver', { delivery_id });
  await expect.poll(log, PATIENCE).toMatchObject([{ state: 'delivered' }]);
  expect(receiver.requests.map(({ headers }) => headers['webhook-id'])).toEqual(
    Array(3).fill(receiver.requests[0].headers['webhook-id']),
  );
});

test('a failing delivery tells its next try, and can be sent again before that, once', async () => {
  const { receiver, webhook_id, log } = await aWebhook(['report.created']);
  receiver.answer = () => [500];
  const { id: delivery_id } = await admin.call('webhook_ping', { webhook_id });
  await expect.poll(log, PATIENCE).toMatchObject([{ state: 'pending', attempts: 1 }]);
  const [{ next_try_at, attempted_at }] = await log();
  expect((Date.parse(next_try_at) - Date.parse(attempted_at)) / 1000).toBeCloseTo(30, -1);
  const page = await (await admin.fetch(`/admin/webhooks/${webhook_id}`)).text();
  expect(page).toMatch(/>Failing<[^]*Next try[^]*Send again\s*(<!--.*?-->\s*)*<\/button>/);

  await admin.call('webhook_redeliver', { delivery_id });
  await expect.poll(() => receiver.requests, PATIENCE).toHaveLength(2);
  await expect.poll(log, PATIENCE).toMatchObject([{ attempts: 1 }]);
  await skipTheWait();

  await expect.poll(log, PATIENCE).toMatchObject([{ state: 'failed', attempts: 2, next_try_at: null }]);
  expect(receiver.requests).toHaveLength(3);
});

test('a chat that becomes JSON shows its new secret, once', async () => {
  const { receiver, webhook_id, received } = await aWebhook(['report.created'], { format: 'slack' });

  const { secret } = await admin.call('webhook_update', { webhook_id, format: 'json' });

  await admin.call('webhook_ping', { webhook_id });
  await received();
  const [{ body, headers }] = receiver.requests;
  expect(new Webhook(secret).verify(body, headers)).toMatchObject({ type: 'ping' });
  expect(await admin.call('webhook_update', { webhook_id, format: 'json' })).not.toHaveProperty('secret');
});

test('a held post is sent once it is approved, and a members-only site sends no text', async () => {
  const { received } = await aWebhook(['post.created']);
  await admin.call('site_update', { hold_first_posts: true, members_only: true });
  await admin.call('site_update', { registration: 'open' });
  onTestFinished(() => admin.call('site_update', { hold_first_posts: false, members_only: false }));
  const post = await (await site.member()).call('post_create', aBug());
  expect(await received()).toEqual([]);

  await admin.call('post_restore', { post_id: post.id });
  expect((await received()).map(({ data }) => data)).toEqual([
    { post_id: post.id, comment_id: null, url: post.url },
  ]);
});

test('a paused webhook gets nothing', async () => {
  const { webhook_id, received } = await aWebhook(['post.created']);
  await admin.call('webhook_update', { webhook_id, active: false });
  await member.call('post_create', aBug());
  await admin.call('webhook_update', { webhook_id, active: true });
  const { id } = await member.call('post_create', aBug());
  expect(await received()).toMatchObject([{ data: { post_id: id } }]);
});

test('an address must be a web address, and by default a public one', async () => {
  expect(
    (await admin.refusal('webhook_create', { url: 'javascript:alert(1)', events: ['post.created'] })).details,
  ).toHaveProperty('url');

  const guarded = await sharedSite().admin();
  const { receiver, webhook_id, log } = await aWebhook(['answer.accepted'], { by: guarded });
  await guarded.call('webhook_ping', { webhook_id });
  await expect
    .poll(log, PATIENCE)
    .toContainEqual(expect.objectContaining({ event: 'ping', state: 'failed', failure: 'private_address' }));
  expect(receiver.requests).toEqual([]);
});

test("a moderator's change is sent once, and nothing of a confidential post or a note", async () => {
  const { received } = await aWebhook(['post.created', 'post.updated', 'post.deleted', 'comment.created']);
  const { id: confidential } = await member.call('post_create', aBug({ confidential: true }));
  await admin.call('comment_create', { post_id: confidential, body: 'Thank you.' });
  await member.call('post_delete', { post_id: confidential });
  const { id: post_id } = await admin.call('post_create', aBug());
  await admin.call('note_create', { post_id, body: 'A big customer.' });
  await admin.call('post_moderate', { post_id, kind: 'feature', tags: ['export'] });

  expect((await received()).map(({ type, data }) => `${type} ${data.post_id}`).sort()).toEqual([
    `post.created ${post_id}`,
    `post.updated ${post_id}`,
  ]);
});

test('kinds and tags narrow a webhook together, and its filter follows a renamed tag', async () => {
  const [tag, renamed] = [unique('tag'), unique('tag')];
  const { received } = await aWebhook(['post.created'], {
    kinds: ['bug'],
    tags: [tag.toUpperCase(), 'other'],
  });
  const file = async (fields: object) => (await admin.call('post_create', aBug(fields))).id;
  const first = await file({ tags: [tag, 'ui'] });
  await file({ tags: ['ui'] });
  await file({ tags: [tag], kind: 'question' });
  await admin.call('tag_rename', { name: tag, new_name: renamed });
  const second = await file({ tags: [renamed] });

  expect((await received()).map(({ data }) => data.post_id)).toEqual([first, second]);
});

describe.each(Object.entries(SERVICES))('%s', (format, service) => {
  async function aChat(events: string[], options = {}) {
    const chat = await aWebhook(events, {
      format,
      secret: service.signs ? BOT_SECRET : undefined,
      ...options,
    });
    chat.receiver.answer = (request) => service.take(request).answer;
    return { ...chat, room: () => chat.receiver.requests.map(service.take) };
  }

  test('takes a post whose words would ping everybody and whose title is too long, as text', async () => {
    const { log, room } = await aChat(['post.created'], { locale: 'zh' });
    const pings = '@everyone <!channel> <@123> <at id=all></at> @all @13800001111';
    const title = `${pings} ${'&*长😀'.repeat(60)}`.slice(0, 199).toWellFormed();
    await admin.call('post_create', aBug({ confidential: true }));
    const post = await admin.call(
      'post_create',
      aBug({ title, body: `\`${pings} *a* [b](c)\`<!-- unseen ${format} --> ${'文'.repeat(9000)}` }),
    );
    await expect.poll(log, PATIENCE).toMatchObject([{ state: 'delivered', attempts: 1, refusal: null }]);

    const [message] = room();
    const read = message.shown.replaceAll('\u200b', '');
    expect(message.pings).toEqual([]);
    for (const words of [`#${post.id} ${pings}`, `${pings} *a* [b](c)`, '新帖子', admin.username, post.url])
      expect(read).toContain(words);
    expect([read.includes('unseen'), read.isWellFormed()]).toEqual([false, true]);
  });

  test('is left alone for as long as it asks, and not tried again once it has refused for good', async () => {
    const { receiver, webhook_id, log } = await aChat(['report.created']);
    const [[tooFast, seconds], [gone, words]] = [service.tooFast, service.gone];
    receiver.answer = () => tooFast;
    const delivery = await admin.call('webhook_ping', { webhook_id });
    await expect.poll(log, PATIENCE).toMatchObject([{ state: 'pending', attempts: 1 }]);
    expect(await waitOf(delivery)).toBe(seconds);

    receiver.answer = () => gone;
    await site.sql(`DELETE FROM rate_limits WHERE key LIKE 'chat:%'`);
    await admin.call('webhook_ping', { webhook_id });
    await expect
      .poll(log, PATIENCE)
      .toMatchObject([{ state: 'failed', attempts: 1, refusal: expect.stringContaining(words) }, {}]);
    await site.sql(`DELETE FROM pgboss.job WHERE name = 'deliver-webhook'`);
  });
});

test.each([
  ['dingtalk', [200, { errcode: 660026, errmsg: 'sending too many messages per minute' }], 'pending'],
  ['feishu', [400, { code: 9499, msg: 'too many request' }], 'pending'],
  ['feishu', [400, { code: 9499, msg: 'Bad Request' }], 'failed'],
])('when %s answers %j, the delivery is %s', async (format, answer, state) => {
  const { receiver, webhook_id, log } = await aWebhook(['report.created'], { format });
  receiver.answer = () => answer;
  await admin.call('webhook_ping', { webhook_id });
  await expect.poll(log, PATIENCE).toMatchObject([{ state, attempts: 1 }]);
  await site.sql(`DELETE FROM pgboss.job WHERE name = 'deliver-webhook'`);
});

test('DingTalk can tell a second try from a message that is sent again on purpose', async () => {
  const { receiver, webhook_id, log } = await aWebhook(['report.created'], { format: 'dingtalk' });
  receiver.answer = () => (receiver.requests.length > 1 ? [200, { errcode: 0 }] : [504]);
  const { id: delivery_id } = await admin.call('webhook_ping', { webhook_id });
  for (const state of ['pending', 'delivered']) {
    await expect.poll(log, PATIENCE).toMatchObject([{ state, attempts: 1 }]);
    await admin.call('webhook_redeliver', { delivery_id });
  }
  await expect.poll(() => receiver.requests, PATIENCE).toHaveLength(3);

  const [first, second, third] = receiver.requests.map(({ body }) => JSON.parse(body).msgUuid);
  expect([second, third === first]).toEqual([first, false]);
  await site.sql(`DELETE FROM pgboss.job WHERE name = 'deliver-webhook'`);
});

test("a forum channel of Discord gets a thread with the post's title", async () => {
  const { receiver, log } = await aWebhook(['post.created'], { format: 'discord' });
  receiver.answer = ({ body }) =>
    JSON.parse(body).thread_name?.length <= 100 ? [200, { id: '1' }] : [400, { code: 220001 }];
  const { id } = await member.call('post_create', aBug({ title: 'Long '.repeat(30) }));

  await expect.poll(log, PATIENCE).toMatchObject([{ state: 'delivered', attempts: 1 }]);
  expect(JSON.parse(receiver.requests[1].body).thread_name).toContain(`#${id} Long`);
});

test('a burst is spread out below the rate of the service, and none of it is lost', async () => {
  const { receiver, webhook_id, log } = await aWebhook(['report.created'], { format: 'wecom' });
  receiver.answer = (request) => SERVICES.wecom.take(request).answer;
  await times(8, () => admin.call('webhook_ping', { webhook_id }));
  const putOff = () =>
    site.sql(`SELECT FROM pgboss.job WHERE name = 'deliver-webhook' AND start_after > now()`);
  await expect.poll(putOff, PATIENCE).toHaveLength(3);
  expect(receiver.requests).toHaveLength(5);

  await skipTheWait();
  await expect.poll(log, PATIENCE).toMatchObject(Array(8).fill({ state: 'delivered', attempts: 1 }));
});

test("a bot's wrong secret is named in the log and can be mended, and only a bot takes one", async () => {
  const { receiver, webhook_id, log } = await aWebhook(['report.created'], {
    format: 'feishu',
    secret: 'mistyped',
  });
  receiver.answer = (request) => SERVICES.feishu.take(request).answer;
  const { id: delivery_id } = await admin.call('webhook_ping', { webhook_id });
  await expect
    .poll(log, PATIENCE)
    .toMatchObject([{ state: 'failed', response_status: 200, refusal: '19021 sign match fail' }]);

  await admin.call('webhook_update', { webhook_id, secret: BOT_SECRET });
  await admin.call('webhook_update', { webhook_id, kinds: ['bug'] });
  await admin.call('webhook_redeliver', { delivery_id });
  await expect.poll(log, PATIENCE).toMatchObject([{ state: 'delivered', refusal: null }]);
  expect((await admin.refusal('webhook_rotate', { webhook_id })).code).toBe('CONFLICT');
  expect(
    (await admin.refusal('webhook_update', { webhook_id, format: 'slack', secret: 'x' })).details,
  ).toHaveProperty('secret');
});
