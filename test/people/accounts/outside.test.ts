import { randomInt } from 'node:crypto';
import sharp from 'sharp';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { freePort, ownSite, runStoa, unique, type Person } from '../../support/index.js';
import { listen, startGitHub, type GitHubUser } from './providers.js';

const gitHub = await startGitHub();
afterAll(gitHub.stop);
const nobodyHome = {
  STOA_SIGN_IN_OIDC_ISSUER: `http://127.0.0.1:${await freePort()}`,
  STOA_SIGN_IN_OIDC_CLIENT_ID: 'stoa',
};
const site = ownSite({
  env: { ...gitHub.env, ...nobodyHome, STOA_OUTBOUND_ALLOWED_NETWORKS: '127.0.0.1/32' },
});

const aUser = (fields = {}): GitHubUser => ({
  id: randomInt(2 ** 40),
  login: unique(),
  email: `${unique()}@example.com`,
  verified: true,
  ...fields,
});

/** The arguments of outside_finish, after a trip that this browser began. */
async function trip(browser: Person, user: GitHubUser, fields = {}) {
  const { url, flow } = await browser.call('outside_start', { provider: 'github', ...fields });
  return { provider: 'github', flow, query: gitHub.agree(url, user) };
}

async function arrive(user: GitHubUser, browser = site.visitor(), fields = {}) {
  const answer = await trip(browser, user, fields);
  return { browser, flow: answer.flow, ...(await browser.call('outside_finish', answer)) };
}

async function join(user: GitHubUser, fields = {}) {
  const { browser, flow } = await arrive(user, site.visitor(), fields);
  await browser.call('outside_register', { flow, ...(await browser.call('outside_newcomer', { flow })) });
  return browser;
}

test('a newcomer gets an account, and comes back to it under another GitHub name', async () => {
  const user = aUser();
  const account = await (await join(user)).call('account_detail');
  expect(account).toMatchObject({
    username: user.login,
    email: user.email,
    email_verified: true,
    has_password: false,
  });

  const { browser, outcome } = await arrive({ ...user, login: unique() });
  expect([outcome, (await browser.call('me')).id]).toEqual(['signed_in', account.id]);
  expect((await arrive(aUser({ login: user.login }))).outcome).toBe('newcomer');
  expect((await (await join(aUser({ verified: false }))).call('account_detail')).email_verified).toBe(false);
});

test('an unclaimed account goes to one whose provider vouches for its address', async () => {
  const user = aUser();
  const [{ id }] = await site.sql(
    `INSERT INTO users (username, kind, unclaimed_email) VALUES ($1, 'imported', $2) RETURNING id`,
    [`${unique()}.old`, user.email],
  );
  const { browser, flow } = await arrive(aUser({ email: user.email, verified: false }));
  const other = await browser.call('outside_register', {
    flow,
    username: unique(),
    email: `${unique()}@example.com`,
  });
  expect(other.id).not.toBe(id);
  expect(await (await join(user)).call('me')).toMatchObject({ id, username: user.login, role: 'member' });
});

test('a newcomer brings a name and a copy of their picture, and later only when they ask', async () => {
  const photo = await sharp({ create: { width: 400, height: 300, channels: 3, background: 'teal' } })
    .jpeg()
    .toBuffer();
  const pictures = await listen((request, response) =>
    response.writeHead(request.url === '/gone' ? 404 : 200).end(request.url === '/me' ? photo : '<svg/>'),
  );
  onTestFinished(pictures.stop);
  const user = aUser({ name: 'Mary O’Neill', avatar_url: `${pictures.url}/me` });
  const member = await join(user);
  await expect
    .poll(() => member.call('account_detail'), { timeout: 20_000 })
    .toMatchObject({ name: user.name, avatar_url: expect.stringContaining(site.url) });
  expect((await (await join(aUser({ name: 'Site Admin' }))).call('account_detail')).name).toBeNull();

  await member.call('avatar_remove');
  for (const [path, cause] of [
    ['/gone', 'could not be fetched'],
    ['/drawing', 'Choose a PNG'],
  ]) {
    await arrive({ ...user, avatar_url: pictures.url + path });
    expect((await member.refusal('avatar_take', { provider: 'github' })).message).toContain(cause);
  }
  await arrive(user);
  expect((await member.call('account_detail')).avatar_url).toBeNull();
  await member.call('avatar_take', { provider: 'github' });
  expect((await member.fetch((await member.call('account_detail')).avatar_url)).status).toBe(200);
});

test('a matching address never leads to an account; linking from its session does', async () => {
  const member = await site.member();
  const user = aUser({ email: member.email });
  const { browser, flow, outcome } = await arrive(user);
  expect(outcome).toBe('newcomer');
  expect(
    (await browser.refusal('outside_register', { flow, username: user.login, email: user.email })).code,
  ).toBe('CONFLICT');
  expect((await browser.refusal('me')).status).toBe(401);

  expect((await arrive(user, member)).outcome).toBe('linked');
  expect((await (await arrive(user)).browser.call('me')).id).toBe(member.id);
  await expect(arrive(user, await site.member())).rejects.toThrow('linked already');
});

test('an answer counts only once, for the trip and the session that asked for it', async () => {
  const [member, visitor, user] = [await site.member(), site.visitor(), aUser()];
  const refusal = async (browser: Person, answer: object) =>
    (await browser.refusal('outside_finish', { ...answer })).message;
  expect(await refusal(member, await trip(visitor, user))).toContain('another browser');
  expect(await refusal(visitor, await trip(member, user))).toContain('another browser');
  expect(
    await refusal(member, { ...(await trip(member, user)), query: (await trip(visitor, user)).query }),
  ).toContain('did not work');
  expect(await refusal(visitor, { ...(await trip(visitor, user)), query: '?error=access_denied' })).toContain(
    'called off',
  );
  const wrongCode = await trip(visitor, user);
  expect(
    await refusal(visitor, { ...wrongCode, query: wrongCode.query.replace('code=', 'code=x') }),
  ).toContain('did not work');
  const unanswered = await trip(visitor, user);
  expect(
    (
      await visitor.refusal('outside_register', {
        flow: unanswered.flow,
        username: unique(),
        email: user.email,
      })
    ).code,
  ).toBe('CONFLICT');

  const answer = await trip(member, user);
  expect((await member.call('outside_finish', answer)).outcome).toBe('linked');
  expect(await refusal(member, answer)).toContain('run out');
});

test('with no password, the only link stays, and a grave change needs a fresh sign-in', async () => {
  const user = aUser();
  const member = await join(user);
  expect((await member.refusal('identity_unlink', { provider: 'github' })).message).toContain('only way');
  await site.sql(`UPDATE sessions SET created_at = now() - interval '1 hour'`);
  expect((await member.refusal('password_change', { password: 'a long test password' })).code).toBe(
    'FORBIDDEN',
  );

  const { browser } = await arrive(user);
  await browser.call('password_change', { password: 'a long test password' });
  await browser.call('identity_unlink', { provider: 'github' });
  expect((await arrive(user)).outcome).toBe('newcomer');
});

test('suspension and the registration mode hold here too', async () => {
  const [admin, user] = [await site.admin(), aUser()];
  await admin.call('member_suspend', { user_id: (await (await join(user)).call('me')).id });
  await expect(arrive(user)).rejects.toThrow('suspended');

  await site.sql(`UPDATE site_settings SET registration = 'invitation'`);
  onTestFinished(async () => void (await site.sql(`UPDATE site_settings SET registration = 'open'`)));
  await expect(arrive(aUser())).rejects.toThrow('by invitation only');
  await expect(join(aUser(), { invitation: '1-made-up' })).rejects.toThrow('This invitation');
  const invitation = new URL((await admin.call('site_invitation_create')).url).searchParams.get('invitation');
  expect((await (await join(aUser(), { invitation })).call('me')).role).toBe('member');
});

test('a newcomer from outside is asked for consent too, and can still give it after a refusal', async () => {
  const admin = await site.admin();
  await admin.call('site_page_save', { name: 'privacy', body: 'Sample policy.' });
  onTestFinished(async () => void (await admin.call('site_page_save', { name: 'privacy', body: '' })));
  const user = aUser();
  const { browser, flow } = await arrive(user);
  const form = { flow, username: user.login, email: user.email };
  expect((await browser.refusal('outside_register', form)).details).toHaveProperty('consent');
  await browser.call('outside_register', { ...form, consent: true });
  expect((await browser.call('account_detail')).consented_at).not.toBeNull();
});

test('a site can take its provider alone, and the operator has two ways back in', async () => {
  const [admin, member, user] = [await site.admin(), await site.member(), aUser()];
  const password = 'a long test password';
  expect((await admin.refusal('site_update', { provider_only: true })).message).toContain('Link your own');
  await arrive(user, admin);
  await admin.call('site_update', { provider_only: true });

  const visitor = site.visitor();
  for (const refusal of [
    await visitor.refusal('auth_login', { login: member.username, password }),
    await visitor.refusal('auth_register', { username: unique(), email: 'new@example.com', password }),
    await visitor.refusal('password_forgot', { login: member.username }),
    await member.refusal('password_change', { password, current_password: password }),
  ])
    expect(refusal.message).toContain('takes no passwords');
  for (const path of ['/login', '/register'])
    expect(await (await visitor.fetch(path)).text()).not.toContain('type="password"');
  expect((await arrive(user)).outcome).toBe('signed_in');
  expect((await admin.refusal('identity_unlink', { provider: 'github' })).message).toContain('only way');

  const [, token] =
    /token=(\S+)/.exec((await site.stoa(['user', 'reset-password', member.username])).stdout) ?? [];
  await visitor.call('password_reset', { token, password });
  expect((await visitor.call('me')).id).toBe(member.id);
  await site.stoa(['user', 'allow-passwords']);
  expect((await site.visitor().call('auth_login', { login: member.username, password })).id).toBe(member.id);
});

test('a provider that is down, or half set up, is named', async () => {
  expect((await site.visitor().refusal('outside_start', { provider: 'oidc' })).message).toContain(
    'OpenID Connect did not work',
  );
  const { code, stderr } = await runStoa(['serve'], { STOA_SIGN_IN_GITHUB_CLIENT_ID: 'stoa' });
  expect([code, stderr]).toEqual([1, expect.stringContaining('STOA_SIGN_IN_GITHUB_CLIENT_SECRET')]);
});
