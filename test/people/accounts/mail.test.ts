import { afterAll, describe, expect, test } from 'vitest';
import { aBug, ownSite, times, unique, type Person } from '../../support/index.js';
import { startMailServer, type CaughtMail } from '../../support/mail.js';

const mail = await startMailServer();
afterAll(mail.stop);
const site = ownSite({
  env: { ...mail.env, STOA_RATE_LIMITS: 'on' },
  config: '[rates]\nregistrations_per_hour = 1000\nvisitor_per_minute = 1000\naccount_mails_per_hour = 2',
});

const parameter = ({ links }: CaughtMail, name = 'token') => new URL(links[0]).searchParams.get(name);
const password = 'another long password';

async function resetToken({ email }: Person) {
  await site.visitor().call('password_forgot', { login: email.toUpperCase() });
  return parameter(await mail.next(email, 'Set a new password'));
}

test('a suspended member is told why and until when: by mail, on signing in, and in place of a reset', async () => {
  const [member, moderator] = [await site.member(), await site.moderator()];
  const [visitor, login, token] = [site.visitor(), member.email, await resetToken(member)];
  const { suspended_until } = await moderator.call('member_suspend', {
    user_id: member.id,
    days: 7,
    reason: 'Insults',
  });
  const terms = new RegExp(`${suspended_until.slice(0, 10)}.*Insults`, 's');

  expect((await mail.next(login, 'suspended')).text).toMatch(terms);
  expect((await visitor.refusal('auth_login', { login, password: member.password })).message).toMatch(terms);
  expect((await visitor.refusal('auth_login', { login, password })).message).not.toContain('Insults');
  expect((await visitor.refusal('password_reset', { token, password })).message).toMatch(terms);
  expect(await (await visitor.fetch(`/reset-password?token=${token}`)).text()).not.toContain(
    'name="password"',
  );
  await visitor.call('password_forgot', { login });
  expect((await mail.next(login, 'suspended')).text).toMatch(terms);
});

describe('an account that nobody has claimed', () => {
  async function unclaimed(kind = 'imported') {
    const email = `${unique()}@example.com`;
    const { id: post_id } = await (await site.member()).call('post_create', aBug());
    const [{ id }] = await site.sql(
      'INSERT INTO users (username, kind, unclaimed_email) VALUES ($1, $2, $3) RETURNING id',
      [`${unique()}.old`, kind, email],
    );
    await site.sql('UPDATE posts SET author_id = $1 WHERE id = $2', [id, post_id]);
    return { id, email, post_id };
  }

  test('goes to whoever opens the link, and not to whoever registered with its address', async () => {
    const { id, email } = await unclaimed();
    const [stranger, owner] = [await site.newcomer({ email }), site.visitor()];
    expect((await stranger.call('account_detail')).awaits_verification).toBe(true);
    const token = parameter(await mail.next(email, 'Set a password'));
    expect(await (await owner.fetch(`/reset-password?token=${token}`)).text()).toContain(stranger.username);

    await owner.call('password_reset', { token, password, username: stranger.username });
    expect(await owner.call('account_detail')).toMatchObject({
      id,
      email,
      role: 'member',
      email_verified: true,
    });
    expect((await stranger.refusal('me')).status).toBe(401);
    expect((await site.visitor().call('auth_login', { login: stranger.username, password })).id).toBe(id);
  });

  test('is reached by a reset, which opens a closed site only to its imported members', async () => {
    const [imported, sender] = [await unclaimed(), await unclaimed('mail')];
    const [admin, owner] = [await site.admin(), site.visitor()];
    await admin.call('site_update', { registration: 'closed' });
    for (const { email } of [sender, imported]) await owner.call('password_forgot', { login: email });
    await owner.call('password_reset', { token: parameter(await mail.next(imported.email)), password });
    await admin.call('site_update', { registration: 'open' });
    expect((await owner.call('me')).id).toBe(imported.id);
    expect(mail.to(sender.email)).toEqual([]);
  });

  test('joins the account of a member who proves its address while signed in', async () => {
    const [{ email, post_id }, member] = [await unclaimed(), await site.member()];
    await member.call('email_change', { email, current_password: member.password });
    const token = parameter(await mail.next(email, 'Verify'));
    expect((await site.visitor().refusal('email_verify', { token })).message).toContain(member.username);
    await member.call('email_verify', { token });
    expect((await member.call('post_detail', { post_id })).author.username).toBe(member.username);
  });
});

describe('verification', () => {
  test('posting waits for it, by browser and by token, and the link works once', async () => {
    const { id: post_id } = await (await site.member()).call('post_create', aBug());
    const newcomer = await site.newcomer();
    const script = site.script(await newcomer.token());
    const post = aBug();
    expect((await newcomer.refusal('post_create', post)).message).toContain('Verify your mail address');
    expect((await script.refusal('comment_create', { post_id, body: 'Me too.' })).code).toBe('FORBIDDEN');
    for (const [name, args] of Object.entries({
      post_support: { post_id },
      post_set_reaction: { post_id, reaction: 'like', active: true },
      post_report: { post_id, reason: 'spam' },
      account_update: { bio: 'Buy now.' },
    }))
      expect((await newcomer.refusal(name, args)).message).toContain('Verify your mail address');
    expect((await script.call('post_detail', { post_id })).comment_count).toBe(0);

    const token = parameter(await mail.next(newcomer.email, 'Verify'));
    expect((await site.visitor().refusal('password_reset', { token, password })).details).toHaveProperty(
      'token',
    );
    await site.visitor().call('email_verify', { token });
    expect((await script.call('post_create', post)).title).toBe(post.title);
    expect((await site.visitor().refusal('email_verify', { token })).details).toHaveProperty('token');
    expect((await newcomer.refusal('email_resend')).code).toBe('CONFLICT');
    for (const path of [
      `/verify-email?token=${token}`,
      `/reset-password?token=${token}`,
      `/orgs/join/${token}`,
    ]) {
      const page = await (await newcomer.fetch(path)).text();
      expect(page).toMatch(/>[^<]*has been used/);
      expect(page).not.toContain('name="token"');
    }
  });

  test('comes in the member’s language, and only so often', async () => {
    const newcomer = await site.newcomer();
    await mail.next(newcomer.email, 'Verify');
    await newcomer.call('account_update', { locale: 'zh' });
    await times(2, () => newcomer.call('email_resend'));
    expect((await mail.next(newcomer.email, '验证')).html).toContain('lang="zh"');
    expect((await newcomer.refusal('email_resend')).code).toBe('RATE_LIMITED');
  });

  test('is sent again when the mail server says later', async () => {
    const email = `${unique()}@example.com`;
    mail.refusals.set(email, [451]);
    await site.newcomer({ email });
    expect((await mail.next(email)).links[0]).toContain(`${site.url}/verify-email?token=`);
    expect(mail.refusals.get(email)).toEqual([]);
  });
});

test('a new address holds only once it is verified, and the old one is told', async () => {
  const member = await site.member();
  const [mistyped, email] = [unique(), unique()].map((name) => `${name}@example.com`);
  const change = (email: string) => member.call('email_change', { email, current_password: member.password });
  await change(mistyped);
  const stale = parameter(await mail.next(mistyped));
  expect(await change(email)).toMatchObject({ email: member.email, pending_email: email });
  await mail.next(member.email, 'A new address');
  const reset = await resetToken(member);

  expect((await site.visitor().refusal('email_verify', { token: stale })).status).toBe(400);
  await site.visitor().call('email_verify', { token: parameter(await mail.next(email)) });
  expect(await member.call('account_detail')).toMatchObject({
    email,
    pending_email: null,
    email_verified: true,
  });
  expect((await site.visitor().refusal('password_reset', { token: reset, password })).status).toBe(400);
});

describe('a password reset', () => {
  test('signs in here and out elsewhere, works once, and keeps the tokens', async () => {
    const member = await site.member();
    const script = site.script(await member.token());
    const [token, spare] = [await resetToken(member), await resetToken(member)];
    expect(
      JSON.stringify(await site.sql('SELECT *, encode(token_hash, $1) FROM account_links', ['escape'])),
    ).not.toContain(token);

    const browser = site.visitor();
    await browser.call('password_reset', { token, password });
    expect((await browser.call('me')).id).toBe(member.id);
    expect((await member.refusal('me')).status).toBe(401);
    expect((await script.call('me')).id).toBe(member.id);
    for (const used of [token, spare])
      expect((await browser.refusal('password_reset', { token: used, password })).status).toBe(400);
  });

  test('answers alike for a stranger, a member, and a member who has had enough mail', async () => {
    const { username } = await site.member();
    for (const login of [unique(), username, username, username])
      expect(await site.visitor().call('password_forgot', { login })).toEqual({ ok: true });
  });

  test('runs out', async () => {
    const member = await site.member();
    const token = await resetToken(member);
    await site.sql('UPDATE account_links SET expires_at = now() WHERE user_id = $1', [member.id]);
    expect((await site.visitor().refusal('password_reset', { token, password })).message).toContain(
      'run out',
    );
  });

  test('by the owner of an unverified address leaves no way in to whoever registered it', async () => {
    const squatter = await site.newcomer();
    const script = site.script(await squatter.token());
    const owner = site.visitor();
    await owner.call('password_reset', { token: await resetToken(squatter), password });
    expect((await script.refusal('me')).status).toBe(401);
    expect((await owner.call('account_detail')).email_verified).toBe(true);
  });
});

test('wrong passwords at a signed-in browser count as failed sign-ins', async () => {
  const member = await site.member();
  const guesses = await times(12, () => member.refusal('account_delete', { current_password: 'a guess' }));
  expect(guesses.filter(({ status }) => status === 429)).toHaveLength(2);
});

test('an invitation by mail verifies its address, and the site’s name stays text in it', async () => {
  const admin = await site.admin();
  const name = '<img src=x onerror=alert(1)>\r\nBcc: other@example.com';
  await site.sql('UPDATE site_settings SET name = $1', [name]);
  const email = `${unique()}@example.com`;
  expect((await admin.refusal('site_invitation_create', { email: admin.email })).code).toBe('CONFLICT');
  await admin.call('site_invitation_create', { email });

  const invitation = await mail.next(email, 'You are invited');
  expect(invitation).toMatchObject({ to: [email], headers: { 'auto-submitted': 'auto-generated' } });
  expect(invitation.headers).not.toHaveProperty('bcc');
  expect(invitation.html).not.toContain('<img');
  expect(invitation.text).toContain('<img src=x');
  const guest = await site.newcomer({ email, invitation: parameter(invitation, 'invitation') ?? '' });
  expect((await guest.call('account_detail')).email_verified).toBe(true);
});
