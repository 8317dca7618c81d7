import { afterAll, expect, onTestFinished, test } from 'vitest';
import { audit, browse, chromiumPath, see } from '../../support/browser.js';
import { ownSite, times, unique, type Person } from '../../support/index.js';
import { startMailServer } from '../../support/mail.js';
import { aClient } from '../oauth/flow.js';
import { codeOf, turnOnTwoStep } from './authenticator.js';
import { startGitHub } from './providers.js';

const [gitHub, mail] = [await startGitHub(), await startMailServer()];
afterAll(async () => {
  gitHub.stop();
  await mail.stop();
});
const site = ownSite({
  env: { ...gitHub.env, ...mail.env, STOA_RATE_LIMITS: 'on' },
  config: '[rates]\nregistrations_per_hour = 100\nvisitor_per_minute = 5000',
});

async function halfWayAs({ username, password }: Person) {
  const browser = site.visitor();
  expect(await browser.refusal('auth_login', { login: username, password })).toMatchObject({
    status: 401,
    details: { two_step: true },
  });
  return browser;
}

const isSignedIn = async (browser: Person) => (await browser.send('me')).ok;

test('a password opens nothing until a code follows, and each code works once', async () => {
  const member = await site.member();
  const earlier = site.visitor();
  await earlier.call('auth_login', { login: member.username, password: member.password });
  const { secret, first, recovery_codes } = await turnOnTwoStep(member);
  expect([await isSignedIn(member), await isSignedIn(earlier)]).toEqual([true, false]);
  await mail.next(member.email, 'Two-step sign-in was set up');

  const browsers = await times(3, () => halfWayAs(member));
  const { request } = await (await aClient(site)).ask();
  expect((await browsers[0].refusal('consent_give', { request })).status).toBe(401);
  expect((await member.call('session_list')).items).toHaveLength(1);
  expect((await browsers[0].refusal('auth_two_step', { code: first })).message).toContain('has been used');
  const code = codeOf(secret, 1);
  expect((await site.visitor().refusal('auth_two_step', { code })).status).toBe(409);
  await Promise.all(
    browsers.map((browser) => browser.send('auth_two_step', { code: code.replace(/.../, '$& ') })),
  );
  expect((await Promise.all(browsers.map(isSignedIn))).sort()).toEqual([false, false, true]);

  const rescued = await halfWayAs(member);
  const halfCookie = rescued.cookie;
  await rescued.call('auth_two_step', { code: ` ${recovery_codes[0].toUpperCase()} ` });
  await rescued.call('consent_give', { request });
  expect(await isSignedIn(Object.assign(site.visitor(), { cookie: halfCookie }))).toBe(false);
  expect((await (await halfWayAs(member)).refusal('auth_two_step', { code: recovery_codes[0] })).status).toBe(
    400,
  );
  expect((await member.call('two_step_detail')).recovery_codes_left).toBe(9);
  await mail.next(member.email, 'A recovery code was used');

  const late = await halfWayAs(member);
  await site.sql(`UPDATE sessions SET expires_at = expires_at - interval '11 minutes' WHERE user_id = $1`, [
    member.id,
  ]);
  expect((await late.refusal('auth_two_step', { code: recovery_codes[1] })).status).toBe(409);
});

test('guessing is limited for the account, and a recovery code still lets its owner in', async () => {
  const member = await site.member();
  const { secret, recovery_codes } = await turnOnTwoStep(member);
  const guesses = await times(8, async () =>
    (await halfWayAs(member)).refusal('auth_two_step', { code: codeOf(secret, 5) }),
  );
  expect(guesses.map(({ status }) => status).sort()).toEqual([400, 400, 400, 400, 400, 429, 429, 429]);

  const owner = await halfWayAs(member);
  expect((await owner.refusal('auth_two_step', { code: codeOf(secret, 1) })).status).toBe(429);
  expect((await owner.call('auth_two_step', { code: recovery_codes[0] })).id).toBe(member.id);
});

test('an outside sign-in and a password reset ask for the code too', async () => {
  const member = await site.member();
  const user = { id: 7, login: unique(), email: member.email, verified: true };
  async function arrive(browser: Person) {
    const { url, flow } = await browser.call('outside_start', { provider: 'github' });
    return (
      await browser.call('outside_finish', { provider: 'github', flow, query: gitHub.agree(url, user) })
    ).outcome;
  }
  await arrive(member);
  const { secret, recovery_codes } = await turnOnTwoStep(member);

  const browser = site.visitor();
  expect([await arrive(browser), await isSignedIn(browser)]).toEqual(['two_step', false]);
  expect((await browser.call('auth_two_step', { code: recovery_codes[0] })).id).toBe(member.id);

  const reader = site.visitor();
  await reader.call('password_forgot', { login: member.email });
  const link = new URL((await mail.next(member.email, 'Set a new password')).links[0]);
  expect(await (await reader.fetch(link.href)).text()).toContain('name="code"');
  const reset = { token: link.searchParams.get('token'), password: 'another long password' };
  for (const code of [undefined, codeOf(secret, 5)])
    expect((await reader.refusal('password_reset', { ...reset, code })).details).toHaveProperty('code');
  const waiting = await halfWayAs(member);
  await reader.call('password_reset', { ...reset, code: codeOf(secret, 1) });
  expect(await isSignedIn(reader)).toBe(true);
  expect((await waiting.refusal('auth_two_step', { code: recovery_codes[1] })).status).toBe(409);
});

test('new codes, another app and turning it off each take both steps', async () => {
  const stranger = await site.newcomer();
  expect(
    (await stranger.refusal('two_step_begin', { current_password: stranger.password })).message,
  ).toContain('Verify');
  const member = await site.member();
  const current_password = member.password;
  const old = await turnOnTwoStep(member);
  for (const name of ['two_step_renew_codes', 'two_step_begin', 'two_step_turn_off']) {
    expect((await member.refusal(name, { current_password })).details).toHaveProperty('code');
    expect((await member.refusal(name, { code: old.recovery_codes[0] })).details).toHaveProperty(
      'current_password',
    );
  }

  const { recovery_codes } = await member.call('two_step_renew_codes', {
    current_password,
    code: old.recovery_codes[0],
  });
  await expect(turnOnTwoStep(member, old.recovery_codes[1])).rejects.toThrow('not one of your');
  const moved = await turnOnTwoStep(member, recovery_codes[0]);
  expect(
    (await member.refusal('two_step_turn_off', { current_password, code: codeOf(old.secret, 1) })).status,
  ).toBe(400);
  await member.call('two_step_turn_off', { current_password, code: codeOf(moved.secret, 1) });
  await site.visitor().call('auth_login', { login: member.username, password: member.password });
});

test('where it is required, staff count as members until they set it up, and a command rescues an administrator', async () => {
  const [admin, colleague, member] = [await site.admin(), await site.admin(), await site.member()];
  const script = site.script(await colleague.token());
  const write = () =>
    script.send('doc_upsert', { slug: unique(), locale: 'en', title: 'Page', body: 'Text.' });
  expect((await admin.refusal('site_update', { staff_two_step: true })).message).toContain(
    'your own account first',
  );
  const { recovery_codes } = await turnOnTwoStep(admin);
  await admin.call('site_update', { staff_two_step: true });
  onTestFinished(async () => void (await site.sql('UPDATE site_settings SET staff_two_step = false')));
  const owing = async ({ username: query }) =>
    (await admin.call('member_list', { query, two_step_due: true })).items;
  expect(await Promise.all([admin, colleague, member].map(owing))).toMatchObject([
    [],
    [{ two_step_due: true }],
    [],
  ]);

  const { request } = await (await aClient(site)).ask();
  for (const [name, args] of Object.entries({
    audit_list: {},
    token_create: { name: 'a', scope: 'full' },
    consent_give: { request },
  }))
    expect(await colleague.refusal(name, args)).toMatchObject({
      status: 403,
      message: expect.stringContaining('two-step'),
    });
  expect((await write()).status).toBe(403);
  expect(await (await colleague.fetch('/')).text()).toContain('href="/account/two-step"');
  await member.token();
  await turnOnTwoStep(colleague);
  expect((await write()).status).toBe(200);
  const proof = { current_password: admin.password, code: recovery_codes[0] };
  expect((await admin.refusal('two_step_turn_off', proof)).code).toBe('CONFLICT');

  await site.stoa(['user', 'reset-two-step', admin.username]);
  expect(await isSignedIn(admin)).toBe(false);
  await admin.call('auth_login', { login: admin.username, password: admin.password });
  await turnOnTwoStep(admin);
  expect((await admin.call('audit_list', { action: 'member.two_step_off' })).items[0]).toMatchObject({
    by_operator: true,
    member: { id: admin.id },
  });
});

test.skipIf(!chromiumPath)('a member sets it up in a browser, and signs in with no script', async () => {
  const member = await site.member();
  const page = await browse(member, '/account/two-step');
  await page.getByLabel('Current password').fill(member.password);
  await page.getByRole('button', { name: 'Set up an app' }).click();
  const secret = (await page.locator('#two-step-key').innerText()).replaceAll(' ', '');
  await audit(page, 'two-step-scan');
  await page.getByLabel('Code', { exact: true }).fill(codeOf(secret));
  await page.getByRole('button', { name: 'Turn on' }).click();
  expect((await page.locator('#recovery-codes').innerText()).split('\n')).toHaveLength(10);
  await page.getByRole('link', { name: 'I have saved them' }).click();
  await see(page, 'Recovery codes left: 10');

  const plain = await browse(site.visitor(), undefined, { javaScript: false });
  await plain.goto(`${site.url}/account/two-step`);
  await plain.getByLabel('Username or mail address').fill(member.username);
  await plain.getByLabel('Password').fill(member.password);
  await plain.getByRole('button', { name: 'Sign in' }).click();
  for (const [ahead, outcome] of [
    [5, 'That code is not right'],
    [1, 'Recovery codes left: 10'],
  ]) {
    await plain.getByLabel('Code', { exact: true }).fill(codeOf(secret, ahead));
    await plain.getByRole('button', { name: 'Sign in' }).click();
    await see(plain, outcome);
  }
});
