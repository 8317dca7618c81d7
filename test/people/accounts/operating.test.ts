import { describe, expect, test } from 'vitest';
import { ownSite, SETUP_CODE, times, unique } from '../../support/index.js';

const site = ownSite();
const password = 'a long test password';

const applying = (fields = {}) => ({
  username: unique(),
  email: `${unique()}@example.com`,
  password,
  ...fields,
});
const setRegistration = (mode: string) => site.sql('UPDATE site_settings SET registration = $1', [mode]);

async function freshSite() {
  await site.sql('DELETE FROM users');
  await site.sql(`UPDATE site_settings SET registration = 'open', setup_done = false`);
}

test('the setup code opens a closed site, once', async () => {
  await freshSite();
  await setRegistration('closed');
  expect((await site.visitor().refusal('auth_register', applying())).code).toBe('FORBIDDEN');
  const answers = await times(3, () =>
    site.visitor().send('auth_register', applying({ setup_code: SETUP_CODE })),
  );
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 400, 400]);
});

test('by invitation, a link lets exactly one person in, unless taken back, run out or closed', async () => {
  await freshSite();
  const admin = await site.admin();
  await setRegistration('invitation');
  const [good, revoked, old] = await times(3, async () => {
    const { id, url, mailed } = await admin.call('site_invitation_create');
    expect(mailed).toBe(false);
    return { id, invitation: new URL(url).searchParams.get('invitation') };
  });
  await admin.call('site_invitation_revoke', { id: revoked.id });
  await site.sql('UPDATE invitations SET expires_at = now() WHERE id = $1', [old.id]);
  expect((await admin.call('site_invitation_list')).items).toMatchObject([{ id: good.id }]);

  const refusal = (fields = {}) => site.visitor().refusal('auth_register', applying(fields));
  expect((await refusal()).message).toContain('by invitation only');
  for (const invitation of [
    revoked.invitation,
    old.invitation,
    `${good.id}-${'0'.repeat(32)}`,
    '99999999999-x',
    'x',
  ])
    expect((await refusal({ invitation })).details).toHaveProperty('invitation');
  expect((await refusal({ ...good, username: admin.username })).code).toBe('CONFLICT');
  await setRegistration('closed');
  expect((await refusal(good)).message).toContain('no new members');
  expect((await admin.refusal('site_invitation_create')).message).toContain('Registration is closed');

  await setRegistration('invitation');
  const answers = await times(4, () => site.visitor().send('auth_register', applying(good)));
  expect(answers.filter(({ ok }) => ok)).toHaveLength(1);
});

test('of two administrators who delete their accounts at once, one stays', async () => {
  await freshSite();
  const admins = await times(2, () => site.admin());
  const answers = await Promise.all(
    admins.map((admin) => admin.send('account_delete', { current_password: password })),
  );
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
  const { items } = await admins[answers.findIndex(({ ok }) => !ok)].call('audit_list', { limit: 1 });
  expect(items).toMatchObject([{ action: 'member.delete', actor_deleted: true, by_operator: false }]);
});

describe('stoa user', () => {
  const tokenIn = (output: string) => /reset-password\?token=(\S+)/.exec(output)?.[1];

  test('makes an administrator on a closed site, who cannot step down alone', async () => {
    await freshSite();
    await setRegistration('closed');
    const { stdout } = await site.stoa(['user', 'create', 'keeper', 'keeper@example.com', '--role', 'admin']);
    const browser = site.visitor();
    await browser.call('password_reset', { token: tokenIn(stdout), password });
    expect(await browser.call('me')).toMatchObject({ username: 'keeper', role: 'admin' });
    expect((await browser.call('site_info')).setup_done).toBe(true);
    expect(await site.stoa(['user', 'role', 'keeper', 'member'])).toMatchObject({
      code: 1,
      stderr: 'The site needs an administrator. Make somebody else one first.\n',
    });
  });

  test('lets somebody who is locked out back in', async () => {
    await freshSite();
    const [member, moderator] = [await site.member(), await site.moderator()];
    await moderator.call('member_suspend', { user_id: member.id });
    expect((await site.stoa(['user', 'role', member.username, 'admin'])).stderr).toContain('suspended');
    const [{ stdout }, unknown] = await Promise.all(
      [
        ['reset-password', member.email],
        ['reset-password', 'nobody'],
        ['unsuspend', member.username],
        ['verify', member.username],
      ].map((args) => site.stoa(['user', ...args])),
    );
    await site.stoa(['user', 'role', member.username.toUpperCase(), 'admin']);
    expect(unknown).toMatchObject({ code: 1, stderr: 'No account has this name or address.\n' });
    await site
      .visitor()
      .call('password_reset', { token: tokenIn(stdout), password: 'another long password' });
    await site.visitor().call('auth_login', { login: member.username, password: 'another long password' });
    expect((await site.stoa(['user', 'list', '--role', 'admin'])).stdout).toBe(
      `${member.id}\t${member.username}\t${member.email}\tadmin\tverified\n`,
    );
    const { items } = await moderator.call('audit_list', { user_id: member.id });
    expect(items.map(({ action, by_operator }) => `${action} ${by_operator}`).sort()).toEqual([
      'member.password_link true',
      'member.reinstate true',
      'member.role true',
      'member.suspend false',
      'member.verify true',
    ]);
  });
});
