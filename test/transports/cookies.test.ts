import { expect, test } from 'vitest';
import { aBug, sharedSite, startSite } from '../support/index.js';

const site = sharedSite();

test("a cookie changes things only from the site's own origin", async () => {
  const member = await site.member();
  const file = (path: string, headers: object) =>
    fetch(site.url + path, {
      method: 'POST',
      body: JSON.stringify(aBug()),
      headers: { cookie: member.cookie, ...headers },
    });

  for (const path of ['/api/v1/posts', '/new']) {
    for (const headers of [{ origin: 'https://elsewhere.example' }, { origin: 'null' }, {}]) {
      expect((await file(path, headers)).status).toBe(403);
    }
  }
  expect((await member.call('post_my_list')).items).toEqual([]);
  expect((await file('/api/v1/posts', { origin: site.url.replace('127.0.0.1', 'localhost') })).status).toBe(
    200,
  );
});

test('where Authorization is sent, the cookie is ignored', async () => {
  const [member, other] = [await site.member(), await site.member()];
  const me = (token: string) => member.fetch('/api/v1/me', { headers: { authorization: `Bearer ${token}` } });

  expect(await (await me(await other.token())).json()).toMatchObject({ id: other.id });
  expect((await me('stoa_wrong')).status).toBe(401);
});

test('where TLS ends at a proxy, links, cookies and OAuth follow STOA_URL', async () => {
  const proxied = await startSite({ env: { STOA_URL: 'https://forum.test' } });
  const member = await proxied.member();

  const signedIn = await proxied
    .visitor()
    .send('auth_login', { login: member.username, password: member.password });
  const post = await member.call('post_create', aBug());
  const page = await (await member.fetch(`/posts/${post.id}`)).text();
  const challenge = (await fetch(`${proxied.url}/mcp`, { method: 'POST' })).headers.get('www-authenticate');

  expect(signedIn.headers.get('set-cookie')).toMatch(/samesite=lax; secure; httponly/i);
  expect(post.url).toBe(`https://forum.test/posts/${post.id}`);
  expect(page).toContain(`href="${post.url}`);
  expect(page).not.toContain('127.0.0.1');
  expect(challenge).toContain('https://forum.test/.well-known/');
  expect(
    (await member.fetch('/api/v1/auth/logout', { method: 'POST', headers: { origin: proxied.url } })).status,
  ).toBe(403);
});
