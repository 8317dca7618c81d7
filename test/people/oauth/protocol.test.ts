import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { aTeam, post } from '../../knowledge/organizations/team.js';
import { aBug, sharedSite, times, type Person } from '../../support/index.js';
import { aClient, REDIRECT, register, signedProof } from './flow.js';

const site = sharedSite();
let member: Person;
beforeAll(async () => {
  member = await site.member();
});

const statusWith = async (token: string, path = '/mcp') => (await post(site, path, token)).status;
const refused = { status: 400, error: 'invalid_grant' };

describe('discovery', () => {
  test.each([
    '/mcp',
    '/mcp/team',
    '/mcp/knowledge',
    '/mcp/collection',
    '/mcp/kb',
    '/mcp/kb/%E6%89%8B%E5%86%8C',
  ])('the 401 of %s leads to the authorization server', async (path) => {
    const challenge = (await post(site, path)).headers.get('www-authenticate') ?? '';
    const [, address, scope] = /resource_metadata="(.+?)", scope="(.+?)"/.exec(challenge) ?? [];
    expect(await (await fetch(address)).json()).toMatchObject({
      resource: site.url + path,
      authorization_servers: [site.url],
      scopes_supported: scope.split(' '),
    });
  });

  test('a path that is no endpoint has no metadata', async () => {
    for (const path of ['/posts', '/mcp/kb/a/b', '/mcp/kb/%E0%A4', '/mcp/kb/%00'])
      expect((await fetch(`${site.url}/.well-known/oauth-protected-resource${path}`)).status).toBe(404);
  });
});

describe('the code flow', () => {
  test('ends at the redirect with the state and the issuer, and stores no secret', async () => {
    const client = await aClient(site, { token_endpoint_auth_method: 'client_secret_post' });
    const { client_secret } = client.registration;
    const { request, back } = await client.ask();
    const arrival = await back(await member.call('consent_give', { request }));
    const { code, ...rest } = Object.fromEntries(arrival.searchParams);
    expect(rest).toEqual({ state: 'sample state', iss: site.url });

    expect(await client.trade(code, { client_secret: 'wrong' })).toMatchObject({ error: 'invalid_client' });
    const { access_token, refresh_token, scope } = await client.trade(code, { client_secret });
    expect(scope).toBe('read write');
    const agent = await site.agent('/mcp', access_token);
    expect(await agent.call('me')).toMatchObject({ username: member.username, scope: 'full' });

    const stored = JSON.stringify(await site.sql('SELECT * FROM oauth_records'));
    expect(stored).toContain('Sample client');
    for (const secret of [code, access_token, refresh_token, client_secret])
      expect(stored).not.toContain(secret);
  });

  test('a client with a key proves itself by a signature, each one once', async () => {
    const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
    const jwks = { keys: [publicKey.export({ format: 'jwk' })] };
    const client = await aClient(site, { token_endpoint_auth_method: 'private_key_jwt', jwks });
    const proof = signedProof(site, client.registration.client_id, privateKey);

    const code = await client.code(member);
    expect(await client.trade(code)).toMatchObject({ error: 'invalid_client' });
    const { status, refresh_token } = await client.trade(code, proof);
    expect(status).toBe(200);
    expect(await client.refresh(refresh_token, proof)).toMatchObject({ error: 'invalid_client' });
  });

  test('a malformed request is refused as one', async () => {
    const send = (path: string, type: string, body: string) =>
      fetch(site.url + path, { method: 'POST', headers: { 'content-type': type }, body });
    const answers = await Promise.all([
      ...['{', 'null', '[]', '{"redirect_uris":"x"}', `{"client_name":"${'x'.repeat(100_000)}"}`].map(
        (body) => send('/oauth/register', 'application/json', body),
      ),
      send('/oauth/token', 'application/json', '{}'),
      send(
        '/oauth/token',
        'application/x-www-form-urlencoded',
        'grant_type=refresh_token&client_id=%00&refresh_token=%ff',
      ),
      fetch(`${site.url}/oauth/authorize`),
      fetch(`${site.url}/oauth/authorize/unknown`),
      fetch(`${site.url}/oauth/token`),
    ]);
    expect(answers.filter(({ status }) => status < 400 || status >= 500)).toEqual([]);
  });

  test('a wrong or missing PKCE verifier is refused', async () => {
    const client = await aClient(site);
    const code = await client.code(member);
    expect(await client.trade(code, { code_verifier: 'w'.repeat(43) })).toMatchObject(refused);
    expect(await client.trade(code, { code_verifier: undefined })).toMatchObject(refused);
    expect((await client.trade(code)).status).toBe(200);
  });

  test.each([
    [{ code_challenge: undefined, code_challenge_method: undefined }, 'invalid_request'],
    [{ code_challenge_method: 'plain' }, 'invalid_request'],
    [{ response_type: 'token' }, 'unsupported_response_type'],
    [{ resource: 'https://elsewhere.example/mcp' }, 'invalid_target'],
  ])('a request with %j never reaches consent', async (fields, error) => {
    const location = (await (await aClient(site)).begin(fields)).headers.get('location');
    expect(location).toContain(REDIRECT);
    expect(location).toContain(`error=${error}`);
  });

  test('a code used twice is refused, and ends what it gave', async () => {
    const client = await aClient(site);
    const code = await client.code(member);
    const { access_token } = await client.trade(code);
    expect(await statusWith(access_token)).toBe(200);
    expect(await client.trade(code)).toMatchObject(refused);
    expect(await statusWith(access_token)).toBe(401);
  });

  test('of ten trades of one code at once, one at most is served', async () => {
    const client = await aClient(site);
    const code = await client.code(member);
    const statuses = (await times(10, () => client.trade(code))).map(({ status }) => status).sort();
    expect(statuses).toEqual([200, ...Array(9).fill(400)]);
  });

  test('another client cannot trade the code', async () => {
    const [client, other] = await times(2, () => aClient(site));
    const code = await client.code(member);
    expect(await client.trade(code, { client_id: other.registration.client_id })).toMatchObject(refused);
    expect((await client.trade(code)).status).toBe(200);
  });

  test('an unregistered redirect gets a page, and the browser is sent nowhere', async () => {
    const client = await aClient(site);
    const response = await client.begin({ redirect_uri: 'http://127.0.0.1:8976/other' });
    expect([response.status, response.headers.get('location')]).toEqual([400, null]);
    expect(await response.text()).toContain('an address that it did not register');
    expect(await (await client.begin({ client_id: 'nobody\0' })).text()).toContain(
      'does not know the client',
    );
    expect((await client.ask({ redirect_uri: 'http://127.0.0.1:1234/callback' })).page).toMatch(
      /^\/oauth\/consent\//,
    );
  });

  test('a client that names no scope or resource, or odd scopes, gets /mcp', async () => {
    const client = await aClient(site, {
      scope: 'openid everything',
      grant_types: ['authorization_code', 'urn:ietf:params:oauth:grant-type:device_code'],
    });
    for (const scope of [undefined, 'openid offline_access claudeai']) {
      const tokens = await client.tokens(member, { scope, resource: undefined });
      expect(tokens).toMatchObject({ scope: 'read write', refresh_token: expect.any(String) });
      expect(await statusWith(tokens.access_token)).toBe(200);
    }
  });

  test('a double click on Allow connects the client once, and leads on both times', async () => {
    const [person, { request, back }] = [await site.member(), await (await aClient(site)).ask()];
    const answers = await Promise.all([1, 2].map(() => person.call('consent_give', { request })));
    expect(answers[1]).toEqual(answers[0]);
    expect((await member.refusal('consent_give', { request })).code).toBe('NOT_FOUND');
    expect((await back(answers[1])).searchParams.has('code')).toBe(true);
    expect((await person.call('oauth_client_list')).items).toHaveLength(1);
  });

  test('a request is answered once, and a refusal reaches the client', async () => {
    const { request, back } = await (await aClient(site)).ask();
    const answer = await member.call('consent_refuse', { request });
    expect((await member.refusal('consent_give', { request })).code).toBe('NOT_FOUND');
    expect((await back(answer)).searchParams.get('error')).toBe('access_denied');
  });

  test('the link to a consent page is useless in another browser', async () => {
    const { page, request } = await (await aClient(site)).ask();
    expect((await member.fetch(page)).status).toBe(404);
    const own = { cookie: `${member.cookie}; stoa_consent=${request}` };
    expect((await member.fetch(page, { headers: own })).status).toBe(200);
  });
});

describe('registration', () => {
  test.each([
    'https://app.example/back',
    'http://localhost:1/back',
    'http://[::1]/back',
    'cursor://anysphere.cursor-mcp/oauth/callback',
  ])('takes the redirect %s', async (redirect_uri) => {
    const { request, back } = await (
      await aClient(site, { redirect_uris: [redirect_uri] })
    ).ask({ redirect_uri });
    expect((await back(await member.call('consent_give', { request }))).href).toContain(
      `${redirect_uri}?code=`,
    );
  });

  test.each([['http://app.example/back'], ['javascript:alert(1)'], ['not an address'], [7], []])(
    'refuses the redirects [%j]',
    async (...redirect_uris) => {
      expect(await register(site, { redirect_uris })).toMatchObject({
        status: 400,
        error: 'invalid_redirect_uri',
      });
    },
  );

  test('a name is cut, and loses what could hide or reorder it', async () => {
    const client = await aClient(site, { client_name: `A\0\u202e\ud800<b>${'x'.repeat(500)}` });
    const { request } = await client.ask({ state: '\0' });
    expect((await member.call('consent_detail', { request })).client_name).toBe(`A<b>${'x'.repeat(96)}`);
    expect((await member.call('consent_give', { request })).url).toContain('/oauth/authorize/');
  });

  test('a metadata document on a private address is not fetched', async () => {
    let connections = 0;
    const listener = createServer((socket) => socket.destroy()).on('connection', () => connections++);
    await once(listener.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void listener.close());
    const client_id = `https://127.0.0.1:${(listener.address() as AddressInfo).port}/client.json`;
    const response = await (await aClient(site)).begin({ client_id });
    expect([response.status, connections]).toEqual([400, 0]);
    expect(await response.text()).toContain('cannot read its description');
  });
});

describe('tokens', () => {
  test('parallel calls may each refresh with one token, and any of the answers can be kept', async () => {
    const client = await aClient(site);
    const { refresh_token } = await client.tokens(member);
    const answers = [
      ...(await times(3, () => client.refresh(refresh_token))),
      await client.refresh(refresh_token),
    ];

    for (const answer of answers) {
      expect(await statusWith(answer.access_token)).toBe(200);
      expect((await client.refresh(answer.refresh_token)).status).toBe(200);
    }
  });

  test('a refresh token used again after its grace is refused, and ends the grant', async () => {
    const client = await aClient(site);
    const first = await client.tokens(member);
    const second = await client.refresh(first.refresh_token);
    expect(second.refresh_token).not.toBe(first.refresh_token);
    expect(await statusWith(second.access_token)).toBe(200);

    const age = (seconds: number) =>
      site.sql(
        `UPDATE oauth_records SET consumed_at = consumed_at - make_interval(secs => $1) WHERE id_hash = sha256($2)`,
        [seconds, Buffer.from(first.refresh_token)],
      );
    await age(16);
    expect((await client.refresh(first.refresh_token)).status).toBe(200);
    await age(16);
    expect(await client.refresh(first.refresh_token)).toMatchObject(refused);
    expect(await statusWith(second.access_token)).toBe(401);
    expect(await client.refresh(second.refresh_token)).toMatchObject(refused);
  });

  test('one works only on its own endpoint, and is told which that is', async () => {
    const team = await aTeam(site, { owner: member });
    const client = await aClient(site);
    const tokens = await client.tokens(member, { resource: `${site.url}/mcp/kb` }, { org: team.org });
    expect(await statusWith(tokens.access_token, '/mcp/kb')).toBe(200);
    for (const path of ['/mcp', '/mcp/knowledge', '/mcp/collection']) {
      const response = await post(site, path, tokens.access_token);
      expect([response.status, (await response.json()).error.message]).toEqual([
        401,
        expect.stringContaining('/mcp/kb'),
      ]);
    }
    expect((await site.script(tokens.access_token).fetch('/api/v1/concepts')).status).toBe(401);
    expect(await client.refresh(tokens.refresh_token, { resource: `${site.url}/mcp` })).toMatchObject({
      error: 'invalid_target',
    });
    expect(await statusWith(tokens.refresh_token, '/mcp/kb')).toBe(401);
  });

  test('read-only, by consent or by refresh, gets insufficient_scope for a write', async () => {
    const client = await aClient(site);
    const write = (token: string) =>
      post(site, '/mcp', token, { method: 'tools/call', params: { name: 'post_create', arguments: aBug() } });
    const full = await client.tokens(member);
    expect((await (await write(full.access_token)).json()).result.structuredContent.id).toBeGreaterThan(0);

    for (const tokens of [
      await client.tokens(member, {}, { scopes: ['read'] }),
      await client.refresh(full.refresh_token, { scope: 'read' }),
    ]) {
      expect(tokens.scope).toBe('read');
      const response = await write(tokens.access_token);
      expect(response.status).toBe(403);
      expect(response.headers.get('www-authenticate')).toMatch(
        /error="insufficient_scope".*scope="read write"/,
      );
    }
  });

  test('a client can revoke its own, and no other client can', async () => {
    const [client, other] = await times(2, () => aClient(site));
    const { access_token, refresh_token } = await client.tokens(member);
    await other.revoke(refresh_token);
    expect(await statusWith(access_token)).toBe(200);
    await client.revoke(refresh_token);
    expect(await statusWith(access_token)).toBe(401);
  });

  test('only its own member disconnects a client, and a suspended one cannot refresh', async () => {
    const [owner, moderator, client] = await Promise.all([site.member(), site.moderator(), aClient(site)]);
    const { access_token, refresh_token } = await client.tokens(owner);
    const { items } = await owner.call('oauth_client_list');
    expect(items).toMatchObject([{ name: 'Sample client', endpoint: '/mcp', destination: '127.0.0.1:8976' }]);
    expect((await member.refusal('oauth_client_revoke', { id: items[0].id })).code).toBe('NOT_FOUND');

    await moderator.call('member_suspend', { user_id: owner.id });
    expect(await statusWith(access_token)).toBe(401);
    expect(await client.refresh(refresh_token)).toMatchObject(refused);
    await moderator.call('member_reinstate', { user_id: owner.id });
    expect((await client.refresh(refresh_token)).status).toBe(200);
  });
});

test('consent to knowledge gives no more than the person has, and nothing of a stranger’s', async () => {
  const team = await aTeam(site);
  await team.write('open.md', '---\nclassification: public\n---\nOpen.\n');
  await team.write('inside.md', '---\nclassification: internal\n---\nInside.\n');
  await team.write('secret.md', '---\nclassification: restricted\n---\nSecret.\n');
  const reader = await team.join('reader');
  const client = await aClient(site);
  const asked = { resource: `${site.url}/mcp/knowledge`, scope: 'read write approve' };
  const choice = {
    org: team.org,
    scopes: ['read', 'write', 'approve'],
    classifications: ['public', 'restricted'],
  };

  const { request } = await client.ask(asked);
  expect((await member.refusal('consent_give', { request, ...choice })).details).toHaveProperty('org');
  const { access_token, scope } = await client.tokens(reader, asked, choice);
  expect(scope).toBe('read');
  const { items } = await (await site.agent('/mcp/knowledge', access_token)).call('list_concepts');
  expect(items).toMatchObject([{ path: 'open.md' }]);
});
