import { expect, test } from 'vitest';
import { aBug, ownSite, postgresServer, times, type Site } from '../support/index.js';

const site = ownSite({
  env: { STOA_RATE_LIMITS: 'on', STOA_TRUST_PROXY: '1', STOA_MCP_ALLOWED_ORIGINS: 'https://Chat.example/' },
  config: '[rates]\nregistrations_per_hour = 100\nposts_per_hour = 3\nvisitor_per_minute = 200',
});

const LIST = { jsonrpc: '2.0', id: 1, method: 'tools/list' };
const CALL = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'me' } };

const rpc = (at: Site, token: string, body: object) =>
  at.script(token).fetch('/mcp', { method: 'POST', body: JSON.stringify(body) });
const from = (address: string) => ({ 'x-forwarded-for': address });
const count = (responses: Response[], status: number) =>
  responses.filter((response) => response.status === status).length;

test('of 200 requests at once, over two tokens and two processes, exactly 120 are served', async () => {
  const processes = [site, postgresServer ? await site.secondProcess() : site];
  const member = await site.member();
  const tokens = [await member.token(), await member.token('read')];

  const responses = await times(200, (n) => rpc(processes[n % 2], tokens[(n >> 1) % 2], n % 3 ? CALL : LIST));

  expect([count(responses, 200), count(responses, 429)]).toEqual([120, 80]);
  const refused = await rpc(site, tokens[0], LIST);
  const wait = refused.headers.get('retry-after');
  expect(refused.headers.get('ratelimit')).toBe(`"requests";r=0;t=${wait}`);
  expect((await refused.json()).error).toMatchObject({
    code: 'RATE_LIMITED',
    message: expect.stringContaining(`${wait} seconds`),
  });

  // The owner can still reach the revoke button, and the window ends by itself.
  expect((await member.call('token_list')).items).toHaveLength(2);
  await site.sql('UPDATE rate_limits SET expire = 1 WHERE key = $1', [`bearer:${member.id}`]);
  expect((await rpc(site, tokens[0], LIST)).headers.get('ratelimit')).toMatch(/^"requests";r=119;/);
});

test('each call of a batch counts', async () => {
  const token = await (await site.member()).token();

  const served = await rpc(site, token, Array(100).fill(CALL));

  expect(served.headers.get('ratelimit')).toMatch(/;r=20;/);
  expect((await rpc(site, token, Array(21).fill(CALL))).status).toBe(429);
});

test('new posts are counted whichever way they come in, and a replay is free', async () => {
  const member = await site.member();
  const agent = await member.agent();
  const first = aBug();
  await member.call('post_create', first);
  await times(5, () => agent.call('post_create', first));
  await agent.call('post_create', aBug());
  await member.call('post_create', aBug());

  expect(await agent.refusal('post_create', aBug())).toMatchObject({ code: 'RATE_LIMITED' });
  expect(await member.refusal('post_create', aBug())).toMatchObject({ status: 429 });
  expect(await agent.call('post_create', first)).toMatchObject({ replayed: true });
  expect((await member.call('post_my_list')).items).toHaveLength(3);
});

test('visitors are counted by their real address, and their failures never lock out a valid token', async () => {
  const token = await (await site.member()).token();
  const guess = () => site.script('stoa_wrong').fetch('/api/v1/me', { headers: from('10.9.9.9, 192.0.2.7') });

  const responses = await times(205, guess);

  expect([count(responses, 401), count(responses, 429)]).toEqual([200, 5]);
  const refused = await site
    .visitor()
    .fetch('/', { headers: { ...from('192.0.2.7'), 'accept-language': 'zh' } });
  expect([refused.status, refused.headers.has('retry-after')]).toEqual([429, true]);
  expect(await refused.text()).toMatch(/<html lang="zh" dir="ltr">.*<header.*<h1>请求过于频繁/s);
  expect((await site.visitor().fetch('/', { headers: from('192.0.2.8') })).status).toBe(200);
  expect((await site.script(token).fetch('/api/v1/me', { headers: from('192.0.2.7') })).status).toBe(200);
});

test('ten failed sign-ins shut out that address, and not the account', async () => {
  const { username, email, password } = await site.member();
  const signIn = (address: string, login: string, password: string) =>
    site.visitor().fetch('/api/v1/auth/login', {
      method: 'POST',
      body: JSON.stringify({ login, password }),
      headers: from(address),
    });

  const guesses = await times(12, (n) => signIn('2001:db8::1', n % 2 ? username : email, 'wrong'));

  expect([count(guesses, 401), count(guesses, 429)]).toEqual([10, 2]);
  expect((await signIn('2001:db8::2', username, password)).status).toBe(429);
  for (let time = 0; time < 12; time++)
    expect((await signIn('192.0.2.21', username.toUpperCase(), password)).status).toBe(200);
});

test('a client in a page of an allowed origin gets in and can read its budget, and no other does', async () => {
  const script = site.script(await (await site.member()).token());
  const ask = (origin: string, method = 'POST', headers = {}) =>
    script.fetch('/mcp', {
      method,
      body: method === 'POST' ? JSON.stringify(CALL) : null,
      headers: { origin, ...headers },
    });
  const preflight = {
    'access-control-request-method': 'POST',
    'access-control-request-headers': 'authorization',
  };

  const [asked, served, foreign] = [
    await ask('https://chat.example', 'OPTIONS', preflight),
    await ask('https://chat.example'),
    await ask('https://elsewhere.example'),
  ];

  expect([asked.status, served.status, foreign.status]).toEqual([204, 200, 403]);
  expect(asked.headers.get('access-control-allow-headers')).toBe('authorization');
  expect(served.headers.get('access-control-allow-origin')).toBe('https://chat.example');
  expect(served.headers.get('access-control-expose-headers')).toContain('RateLimit');
  expect(foreign.headers.get('access-control-allow-origin')).toBeNull();
});
