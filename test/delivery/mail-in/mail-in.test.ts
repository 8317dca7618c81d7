import sharp from 'sharp';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { audit, browse, chromiumPath, see, visit } from '../../support/browser.js';
import { keptConnection } from '../../support/connection.js';
import { aBug, freePort, ownSite, spawnStoa, unique, type Person } from '../../support/index.js';
import { startMailServer, type CaughtMail } from '../../support/mail.js';
import { inboxOf, settled } from '../notifications/inbox.js';
import { dovecotPath, startDovecot } from './dovecot.js';
import { aMail, receivedFrom, signed, startDns } from './senders.js';

const SUPPORT = 'support@example.com';
const soon = <T>(look: () => Promise<T>) => vi.waitFor(look, { timeout: 40_000, interval: 100 });
const replyTo = ({ headers }: CaughtMail) => /forum\+\w+@example\.com/.exec(headers['reply-to'])?.[0] ?? '';
const aCustomer = () => `${unique()}@customer.example`;

describe.skipIf(!dovecotPath)('mail that comes in', () => {
  let smtp, dns, imap, admin: Person;
  beforeAll(async () => {
    [smtp, dns, imap] = await Promise.all([startMailServer(), startDns(), startDovecot()]);
    await imap.deliver(await signed(await aMail({ from: aCustomer(), to: SUPPORT, subject: 'History' })), [
      '\\Seen',
    ]);
  });
  afterAll(() => Promise.all([smtp.stop(), dns.stop(), imap.stop()]));
  const site = ownSite(() => ({
    env: {
      ...smtp.env,
      ...dns.env,
      MAIL_IN_ADDRESS: 'forum@example.com',
      IMAP_URL: imap.url,
      STOA_NOTIFICATIONS_MAIL_DELAY_SECONDS: '0',
      STOA_LIMITS_MAIL_BYTES: '200000',
    },
  }));
  beforeAll(async () => {
    admin = await site.admin();
    await admin.call('space_create', { slug: 'support', name: 'Support' });
    await admin.call('space_set_address', { slug: 'support', address: 'Support@example.com' });
  });

  /** Delivers them, and waits until all that they cause has been done and sent. */
  async function deliver(...mails: (string | Promise<string>)[]) {
    for (const mail of mails) await imap.deliver(await mail);
    await soon(async () => expect(await imap.unread()).toBe(0));
    await soon(async () =>
      expect(await site.sql(`SELECT id FROM incoming_mails WHERE state = 'queued'`)).toEqual([]),
    );
    for (const job of ['mail-answer', 'notify', 'mail-notifications']) await settled(site, job);
  }
  const listed = async (view: string, sender: string | null) =>
    (await admin.call('mail_list', { view, limit: 50 })).items.filter((mail) => mail.sender === sender);
  const bodies = async (post_id: number) =>
    (await admin.call('comment_list', { post_id })).items.map(({ body }) => body);

  async function aNotification() {
    const [member, other] = [await site.member(), await site.member()];
    const { id: post_id, title } = await member.call('post_create', aBug());
    await other.call('comment_create', { post_id, body: 'Which version?' });
    const letter = await smtp.next(member.email, title);
    const reply = (fields) =>
      aMail({ from: member.email, to: replyTo(letter), subject: `Re: ${letter.subject}`, ...fields });
    return { member, other, post_id, letter, reply };
  }

  test('a support case runs from first mail to solution by mail alone, through a kill, with each message once', async () => {
    const from = aCustomer();
    const first = await signed(
      await aMail({
        from,
        to: SUPPORT,
        subject: 'No invoice',
        text: 'Where is it?',
        messageId: '<first@customer.example>',
      }),
    );
    await deliver(first, `Received: by elsewhere\r\n${first}`);
    const receipt = await smtp.next(from, 'Re: No invoice');
    const [{ post_id }] = await listed('posted', from);
    expect(await admin.call('post_detail', { post_id })).toMatchObject({
      title: 'No invoice',
      body: 'Where is it?',
      confidential: true,
      space: 'support',
    });
    expect((await site.visitor().refusal('post_detail', { post_id })).status).toBe(404);

    const long = `${'Look under Billing. '.repeat(60)}Is it there?`;
    const file = await admin.call('attachment_upload', { filename: 'steps.txt' }, 'Open Billing');
    await admin.call('note_create', { post_id, body: 'A difficult customer' });
    await admin.call('comment_create', { post_id, body: `${long}\n\n${file.markdown}` });
    const question = await smtp.next(from, 'Re: No invoice');
    expect(question.text).toContain(long);
    expect(question.files).toEqual({ 'steps.txt': 'Open Billing' });
    expect([receipt, question].map(({ headers }) => headers['in-reply-to'])).toEqual(
      Array(2).fill('<first@customer.example>'),
    );

    // The kill comes while the first of these is half written, and the others are anywhere between the mailbox and a post.
    const holder = await keptConnection(site);
    await holder('BEGIN');
    await holder('LOCK TABLE comments IN SHARE MODE');
    const details = ['Not there', 'Nor in spam', 'Order 7', 'Paid by card'];
    const answer = (text: string) =>
      aMail({ from, to: replyTo(question), text: `${text}\n\nOn Mon, Jan 5, 2026, Stoa wrote:\n> ${long}` });
    for (const text of details.slice(0, 3)) await imap.deliver(await answer(text));
    await soon(async () =>
      expect(
        await site.sql(
          `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'relation'`,
        ),
      ).not.toEqual([]),
    );
    await site.stop('SIGKILL');
    await holder('COMMIT');
    await imap.markAllUnread();
    await imap.deliver(await answer(details[3]), ['\\Seen']);
    // Time passes for the dead process's turn at the mailbox, and for its job.
    await site.sql(
      `UPDATE mailbox SET held_until = now(); UPDATE pgboss.job SET state = 'retry' WHERE state = 'active'`,
    );
    await site.start();
    await soon(async () => expect(await bodies(post_id)).toHaveLength(5));
    await deliver();
    expect((await bodies(post_id)).slice(1).sort()).toEqual(details.toSorted());

    await deliver(
      aMail({
        from: admin.email,
        to: replyTo(await smtp.next(admin.email, `Post #${post_id}`)),
        text: 'Here it is.',
      }),
    );
    expect((await smtp.next(from, 'Re: No invoice')).text).toContain('Here it is.');
    await deliver(
      signed(await aMail({ from, to: SUPPORT, text: 'Thanks', references: '<first@customer.example>' })),
    );
    await admin.call('post_moderate', { post_id, status: 'resolved' });
    expect((await smtp.next(from, 'Re: No invoice')).text).toContain('Resolved');
    expect((await bodies(post_id)).slice(5)).toEqual(['Here it is.', 'Thanks']);
    expect(smtp.to(from)).toHaveLength(4);
    expect(JSON.stringify(smtp.caught)).not.toContain('difficult');

    const claimant = site.visitor();
    await claimant.call('password_forgot', { login: from });
    const token = new URL((await smtp.next(from, 'Set a password')).links[0]).searchParams.get('token');
    await claimant.call('password_reset', { token, password: 'a long password' });
    expect((await claimant.call('post_detail', { post_id })).status).toBe('resolved');
  });

  test('a reply brings its pictures and files; its author and staff see what was cut, and nobody the token', async () => {
    const { member, other, post_id, letter, reply } = await aNotification();
    const content = await sharp({ create: { width: 2, height: 2, channels: 3, background: 'red' } })
      .png()
      .toBuffer();
    const token = replyTo(letter).slice(6, 38);
    await deliver(
      reply({
        html: `<div>Two, see</div><div><img src="cid:shot"></div><div>I wrote to ${replyTo(letter)}</div>
          <div class="gmail_signature">Ann<img src="cid:logo"></div>
          <div>On Mon, Jan 5, 2026 at 10:00 AM Stoa &lt;${replyTo(letter)}&gt; wrote:</div><blockquote>${letter.html}</blockquote>`,
        attachments: [
          { filename: 'shot.png', cid: 'shot', content },
          { filename: 'logo.png', cid: 'logo', content },
          { filename: 'run.log', content: 'It stopped' },
          { filename: 'empty.txt', content: '' },
        ],
      }),
    );
    const comment = (await admin.call('comment_list', { post_id })).items[1];
    expect(comment.author.id).toBe(member.id);
    expect(comment.body).toMatch(/^Two, see\n!\[shot\.png\]\(.*\)\nI wrote to .*\n\n\[run\.log\]\(.*\)$/);
    const cutFor = async (person: Person) =>
      (await person.call('mail_cut', { post_id, comment_id: comment.id })).cut;
    expect(await cutFor(member)).toMatch(/Ann[^]*Which version\?/);
    expect([await cutFor(admin), await cutFor(other)]).toEqual([await cutFor(member), null]);
    expect(comment.body + (await cutFor(admin))).not.toContain(token);
    expect((await smtp.next(member.email, 'left out')).text).toContain('empty.txt');

    await other.call('comment_create', { post_id, body: 'Thanks.' });
    const next = await smtp.next(member.email, letter.subject);
    expect([next.subject, next.headers.references]).toEqual([letter.subject, letter.headers.references]);
    await member.call('comment_delete', { comment_id: comment.id });
    expect([await cutFor(admin), await listed('open', member.email)]).toEqual([null, []]);
  });

  test('a sender whom neither DKIM nor SPF vouches for waits for staff, and is not answered', async () => {
    const [forged, bySpf, unchecked] = [aCustomer(), aCustomer(), `${unique()}@down.example`];
    const mail = (from = forged) => aMail({ from, to: SUPPORT, text: unique() });
    const good = 'out.customer.example (out.customer.example [192.0.2.1])';
    await deliver(
      mail(),
      signed(await mail(), 'other.example'),
      `${await signed(await mail())}And pay this.\r\n`,
      receivedFrom('evil (evil [192.0.2.66])', 'a@other.example', await mail()),
      receivedFrom('evil (evil [192.0.2.66])', forged, receivedFrom(good, forged, await mail())),
      receivedFrom('[192.0.2.1] (unknown [192.0.2.66])', forged, await mail()),
      receivedFrom('[192.0.2.66] (helo=[192.0.2.1])', forged, await mail()),
      aMail({ from: forged, to: `forum+000001000001${'0'.repeat(20)}@example.com` }),
      receivedFrom(good, bySpf, await mail(bySpf)),
      signed(await mail(unchecked), 'down.example'),
    );
    const waiting = await listed('open', forged);
    expect(waiting.map(({ state, reason }) => [state, reason])).toEqual(
      Array(8).fill(['waiting', expect.stringContaining('DKIM')]),
    );
    expect((await listed('open', unchecked))[0].reason).toContain('DNS');
    expect([smtp.to(forged).length, smtp.to(unchecked).length, smtp.to(bySpf).length]).toEqual([0, 0, 1]);
    expect(await inboxOf(admin)).toContain('mail_waiting');

    expect((await admin.call('mail_accept', { mail_id: waiting[7].id })).state).toBe('posted');
    expect((await admin.refusal('mail_accept', { mail_id: waiting[7].id })).status).toBe(404);
    for (const { id } of waiting.slice(1, 7)) await admin.call('mail_dismiss', { mail_id: id });
    expect(await listed('open', forged)).toMatchObject([{ unaddressed: false }]);
    await admin.call('mail_accept', { mail_id: waiting[0].id });
    expect(await listed('open', forged)).toMatchObject([{ state: 'waiting', unaddressed: true }]);
  });

  test('automatic replies, lists and our own mail get nowhere, and a responder with no header is stopped', async () => {
    const { member, post_id, reply } = await aNotification();
    const marks = [
      { headers: { 'Auto-Submitted': 'auto-replied' } },
      { headers: { Precedence: 'bulk' } },
      { headers: { 'X-Autoreply': 'yes' } },
      { headers: { 'List-Id': '<users.example.org>' } },
      { subject: 'Automatische Antwort: Export' },
      { subject: '自动回复：导出' },
    ];
    const before = smtp.to(member.email).length;
    await deliver(
      ...marks.map(reply),
      reply({ from: SUPPORT }),
      reply({
        subject: 'Re: Automatic reply is broken',
        headers: { 'Auto-Submitted': 'no' },
        text: 'A person',
      }),
      ...[1, 2, 3].map(() => reply({ text: 'I am away' })),
    );
    expect(await bodies(post_id)).toEqual(['Which version?', 'A person', 'I am away', 'I am away']);
    expect([
      (await listed('ignored', member.email)).length,
      (await listed('ignored', SUPPORT)).length,
    ]).toEqual([6, 1]);
    expect(smtp.to(member.email)).toHaveLength(before);
  });

  test('what is refused is kept with its reason, and the member is told', async () => {
    const { member, post_id, reply } = await aNotification();
    const stranger = aCustomer();
    await deliver(
      reply({ from: stranger }),
      reply({ attachments: [{ filename: 'big.log', content: 'a line\n'.repeat(40_000) }] }),
      reply({ text: 'word '.repeat(5000) }),
      reply({ text: 'On Mon, Jan 5, 2026, Stoa wrote:\n> Which version?' }),
      'Subject: No sender\r\n\r\nText',
    );
    await admin.call('post_moderate', { post_id, locked: true });
    await deliver(reply({ text: 'Too late', attachments: [{ filename: 'a.txt', content: 'Kept' }] }));
    await admin.call('member_suspend', { user_id: member.id, days: 1 });
    await deliver(reply({ text: 'Suspended' }));

    const kept = (await listed('open', member.email)).reverse();
    const reasons = [/larger than/, /20,?000/, /nothing new/, /locked/, /suspended/];
    expect(kept.map(({ reason }) => reason)).toEqual(reasons.map((reason) => expect.stringMatching(reason)));
    const told = smtp
      .to(member.email)
      .filter(({ subject }) => subject.includes('not posted'))
      .map(({ text }) => text);
    expect(told).toEqual([/another address/, ...reasons].map((reason) => expect.stringMatching(reason)));
    expect([await bodies(post_id), smtp.to(stranger)]).toEqual([['Which version?'], []]);
    expect((await listed('open', null))[0].reason).toContain('malformed');
    expect(await (await admin.send('mail_file', { mail_id: kept[3].id, place: 0 })).text()).toBe('Kept');
    expect(await (await admin.send('mail_file', { mail_id: kept[0].id })).text()).toContain(
      'To: forum+...@example.com',
    );

    await site.sql('UPDATE users SET suspended_at = NULL WHERE id = $1', [member.id]);
    await admin.call('post_moderate', { post_id, locked: false });
    expect((await admin.call('mail_accept', { mail_id: kept[3].id })).state).toBe('posted');
  });

  test('an address that bounces for good gets no more mail until its member says so; a made-up bounce does nothing', async () => {
    const { member, other, post_id, letter } = await aNotification();
    const bounce = (status: string, id = letter.headers['message-id']) =>
      `From: MAILER-DAEMON@example.org\nTo: forum@example.com\nMessage-ID: <${unique()}@example.org>
Content-Type: multipart/report; report-type=delivery-status; boundary=b\n\n--b\n\nIt failed.\n--b
Content-Type: message/delivery-status\n\nReporting-MTA: dns; example.org\n\nFinal-Recipient: rfc822; ${member.email}
Action: failed\nStatus: ${status}\n\n--b\nContent-Type: text/rfc822-headers\n\nMessage-ID: ${id}\n--b--\n`.replaceAll(
        '\n',
        '\r\n',
      );
    const hasBounced = async () => (await member.call('notification_preferences')).email_bounced;
    await deliver(bounce('5.2.2'), bounce('5.1.1', `<reply-1.${'0'.repeat(20)}@127.0.0.1>`));
    expect(await hasBounced()).toBe(false);

    await deliver(bounce('5.1.1'));
    const before = smtp.to(member.email).length;
    await other.call('comment_create', { post_id, body: 'Unheard' });
    await deliver();
    expect([await hasBounced(), smtp.to(member.email).length]).toEqual([true, before]);
    expect(await inboxOf(member)).toContain('mail_bounced');
    await member.call('notification_resume_mail');
    await other.call('comment_create', { post_id, body: 'Heard' });
    expect((await smtp.next(member.email, letter.subject)).text).toContain('Heard');
  });

  test('`stoa mail receive` tells a mail server whether to try again, and `stoa doctor` tries the mailbox', async () => {
    const { post_id, letter, reply } = await aNotification();
    const mail = `From ann Mon Jan  5 10:00:00 2026\n${(await reply({ to: 'a@example.org', text: 'Piped' })).replaceAll('\r', '')}`;
    function pipe(text: string, env = {}) {
      const run = spawnStoa(['mail', 'receive', '--recipient', replyTo(letter)], { ...site.env, ...env });
      run.child.stdin.on('error', () => undefined).end(text);
      return run.exited;
    }
    const away = { DATABASE_URL: `postgres://stoa@127.0.0.1:${await freePort()}/stoa` };
    expect([await pipe(''), await pipe(mail, away), await pipe(mail)]).toEqual([65, 75, 0]);
    expect(await bodies(post_id)).toEqual(['Which version?', 'Piped']);
    expect((await site.stoa(['doctor'])).stdout).toMatch(/ok +mail in +INBOX/);
    const wrong = await site.stoa(['doctor'], { IMAP_URL: imap.url.replace('word', 'wrong') });
    expect(wrong).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/fail +mail in +Authentication failed/),
    });
  });

  test.skipIf(!chromiumPath)(
    'an administrator sees what failed and why, sends a test, and dismisses a mail',
    async () => {
      const { member, other, post_id } = await aNotification();
      smtp.refusals.set(member.email, Array(20).fill(451));
      await other.call('comment_create', { post_id, body: 'Put off' });
      await soon(async () => expect((await admin.call('mail_status')).failures).not.toEqual([]));
      const page = await browse(admin, '/admin/mail');
      await see(page, /451 Not now/);
      await page.getByRole('button', { name: 'Send me a test' }).click();
      await smtp.next(admin.email, 'A test');
      await audit(page, 'admin-mail-en');

      const [newest] = (await admin.call('mail_list')).items;
      await visit(page, '/moderation/mail');
      await page.locator('summary', { hasText: 'Dismiss' }).first().click();
      await page.getByRole('button', { name: 'Dismiss' }).first().click();
      await soon(async () => expect((await admin.call('mail_list')).items[0].id).not.toBe(newest.id));
      await audit(await browse(admin, '/moderation/mail', { locale: 'zh' }), 'moderation-mail-zh');
    },
  );
});
