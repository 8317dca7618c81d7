// A private space is filled with a rare word. To those outside it, every door answers as it did before the space was there.
import { afterAll, expect, test } from 'vitest';
import { settled } from '../delivery/notifications/inbox.js';
import { startReceiver } from '../delivery/webhooks/receiver.js';
import { ownSite, type Person } from '../support/index.js';
import { startMailServer } from '../support/mail.js';
import { operationDoors, pageDoors, toolDoors, type Door } from './every-door.js';

const mail = await startMailServer();
afterAll(() => mail.stop());
const site = ownSite({
  env: {
    ...mail.env,
    STOA_NOTIFICATIONS_MAIL_DELAY_SECONDS: '3600',
    STOA_OUTBOUND_ALLOWED_NETWORKS: '127.0.0.0/8',
  },
});

/** No request holds the word. They hold the key, which a page may say back. */
const [WORD, KEY, MISTYPED] = ['zyxomma', 'quillwort', 'quilwort'];
const WORKFLOW = JSON.stringify({ nodes: [{ id: WORD }], edges: [] });
const TITLE = 'Export of a large notebook fails';
const [OPEN, POST, SHARE, COMMENT] = [1, 2, 3, 2];
const NO_FILE = '0'.repeat(32);

const thingsOf = (people: Person[], file: string, shift = 0, key = KEY) => ({
  post_id: [POST + shift, SHARE + shift, OPEN],
  original_id: [POST + shift],
  comment_id: [COMMENT + shift],
  parent_id: [COMMENT + shift],
  changes: [[{ post_id: POST + shift, priority: 'low' }], [{ post_id: OPEN, space: key }]],
  attachment_id: [file],
  poll_id: [1 + shift],
  report_id: [1 + shift],
  notification_id: [1 + shift],
  ...Object.fromEntries(['space', 'slug', 'group', 'name', 'tag', 'milestone'].map((name) => [name, [key]])),
  spaces: [[key]],
  query: [key, MISTYPED, 'export notebook', `#${POST + shift}`],
  title: [TITLE, `${key} ${TITLE}`],
  body: [`#${POST + shift} @${key}`],
  username: people.map(({ username }) => username),
  sign: ['#'],
  answers: [true],
  released: [true],
  recent: [true],
  updated_since: ['2000-01-01'],
});

/** What differs from one moment to the next. Searches that found nothing are the callers' own. */
const steady = (answer: string) =>
  answer
    .replace(/\d{4}-\d\d-\d\dT[\d:.]+Z|<time[^]*?<\/time>/g, 'TIME')
    .replace(/nonce="[^"]*"|name="attempt" value="[^"]*"|[0-9a-f]{32}|[0-9a-f]{8}-[0-9a-f-]{27}/g, 'RANDOM')
    .replace(/resume_cursor\\?":\\?"[\w-]*|(failed_searches|gaps)\\?":\[(?:[^[\]]|\[[^\]]*\])*\]/g, '');

async function knockAt(doors: Door[], person: Person) {
  const answers: Record<string, string> = {};
  for (const { label, knock } of doors) answers[label] = await knock(person);
  return answers;
}

/** The places where two answers part, short enough to read. */
const differences = (one: Record<string, string>, other: Record<string, string>) =>
  Object.entries(one).flatMap(([label, first]) => {
    const [answer, later] = [steady(first), steady(other[label])];
    const at = [...answer, ''].findIndex((_, index) => answer[index] !== later[index]);
    const near = (text: string) => text.slice(Math.max(0, at - 60), at + 60);
    return answer === later ? [] : `${label}: ${near(answer)} ≠ ${near(later)}`;
  });

const withWord = (answers: Record<string, string>) =>
  Object.keys(answers).filter((label) => answers[label].toLowerCase().includes(WORD));

async function quiet() {
  for (const job of ['notify', 'notify-release', 'deliver-webhook']) await settled(site, job);
  await expect.poll(() => site.sql('SELECT FROM search_term_changes'), { timeout: 60_000 }).toEqual([]);
}

async function plant(admin: Person, insider: Person, former: Person, outsider: Person) {
  const text = `${KEY} ${WORD}`;
  await admin.call('group_create', { slug: KEY, name: text });
  for (const { username } of [insider, former]) await admin.call('group_member_add', { slug: KEY, username });
  await admin.call('space_create', { slug: KEY, name: text, description: text, readers: [KEY] });
  await admin.call('space_create', { slug: WORD, name: text, parent: KEY });
  const named = await startReceiver();
  await admin.call('webhook_create', { url: named.url, events: ['post.created'], spaces: [KEY] });
  for (const person of [insider, former]) await person.call('watch_set', { subject: 'space', name: KEY });

  const file = await insider.call('attachment_upload', { filename: `${WORD}.log` }, text);
  const body = `${text} #${OPEN} @${outsider.username} @${former.username} ${file.markdown}`;
  const fields = { title: `${TITLE} ${text}`, body, tags: [KEY, WORD, 'export'], space: KEY };
  const post_id = (await insider.call('post_create', { ...fields, kind: 'bug' })).id;
  const share = await insider.call('workflow_share_create', { ...fields, workflow: WORKFLOW, space: WORD });
  const comment = await admin.call('comment_create', { post_id, body: `${body} @${KEY}` });
  expect([post_id, share.id, comment.id]).toEqual([POST, SHARE, COMMENT]);
  const own = await insider.call('comment_create', { post_id, body: text });
  await admin.call('comment_hide', { comment_id: own.id, reason: text });
  await insider.call('post_update', { post_id, body: `${body} edited` });
  await insider.call('post_support', { post_id });
  await insider.call('poll_save', { post_id, question: text, choices: [KEY, WORD] });
  await insider.call('post_accept_answer', { post_id, comment_id: COMMENT });
  const report = await insider.call('comment_report', {
    comment_id: COMMENT,
    reason: 'other',
    details: text,
  });
  await admin.call('report_resolve', { report_id: report.id, outcome: 'dismissed', note: text });

  await admin.call('milestone_create', { name: KEY, description: text, space: KEY });
  await admin.call('milestone_create', { name: WORD, due_on: '2030-01-01', space: KEY });
  await admin.call('post_moderate', {
    post_id,
    milestone: KEY,
    status: 'resolved',
    pinned: true,
    assignee: 'me',
  });
  await admin.call('milestone_release', { name: KEY });
  const given = await admin.call('token_create', { name: 'given', scope: 'triage', spaces: [KEY] });
  const agent = site.script(given.token);
  await agent.call('post_triage', { changes: [{ post_id: SHARE, add_tags: [`${WORD}2`], reason: text }] });
  await agent.call('post_search', { query: `"${WORD} that is nowhere"` });
  await quiet();
  await admin.call('group_member_remove', { slug: KEY, username: former.username });
  return { file: file.id, named };
}

test('nothing of a private space reaches those outside it, by any door', { timeout: 600_000 }, async () => {
  const [admin, insider, former, outsider] = await Promise.all([
    site.admin(),
    site.member(),
    site.member(),
    site.member(),
  ]);
  const people = [insider, admin];
  await outsider.call('post_create', { kind: 'bug', title: TITLE, body: 'It stops.', tags: ['export'] });
  await outsider.call('comment_create', { post_id: OPEN, body: 'Still.' });
  await outsider.call('watch_set', { subject: 'tag', name: 'export' });
  await admin.call('site_update', { public_mcp: true });
  const hooks = [await startReceiver(), await startReceiver(() => [200, 'ok'])];
  const { events } = await admin.call('webhook_list');
  for (const [index, format] of ['json', 'slack'].entries())
    await admin.call('webhook_create', { url: hooks[index].url, events, format });
  const outside = {
    visitor: site.visitor(),
    outsider,
    former,
    "insider's token": site.script(await insider.token()),
    "staff's token": site.script(await admin.token('triage', 'apply')),
  };
  for (const person of [outsider, former])
    for (const path of ['/', `/posts/${OPEN}`]) await person.fetch(path);

  async function doorsOf(person: Person, file: string, shift?: number, key?: string) {
    const things = thingsOf(people, file, shift, key);
    if (person.bearer) {
      const path = person === outside["staff's token"] ? '/mcp/team' : '/mcp';
      return [...operationDoors(things), ...(await toolDoors(path, person, things))];
    }
    const parts = { id: [POST, OPEN], name: [KEY], slug: [KEY], username: things.username };
    const queries: [RegExp, string][] = [
      [/^\/(|new|search|roadmap|milestones|changelog|(changelog\/)?feed.xml)$/, `space=${KEY}&q=export`],
      [/^\/(|feed.xml)$/, `tag=${KEY}`],
      [/^\/search$/, `q=${KEY}`],
      [/^\/u\//, 'show=comments'],
    ];
    return [
      ...operationDoors(things),
      ...(person.id ? [] : await toolDoors('/mcp/public', person, things)),
      ...pageDoors(parts, queries, ['/s/[slug]', '/sitemap.xml?part=0', '/readyz']),
    ];
  }
  const read = async (person: Person, file: string) =>
    knockAt(
      (await doorsOf(person, file)).filter(({ writes }) => !writes),
      person,
    );
  const asEach = async <T>(work: (person: Person, name: string) => Promise<T>) =>
    Object.fromEntries(
      await Promise.all(
        Object.entries(outside).map(async ([name, person]) => [name, await work(person, name)]),
      ),
    );
  const none = Object.fromEntries(Object.keys(outside).map((name) => [name, []]));

  await quiet();
  const before = await asEach((person) => read(person, NO_FILE));
  const { file, named } = await plant(admin, insider, former, outsider);
  const after = await asEach((person) => read(person, file));
  expect.soft(await asEach(async (_, name) => withWord(after[name]))).toEqual(none);
  expect.soft(await asEach(async (_, name) => differences(before[name], after[name]))).toEqual(none);

  // The mail that waited goes now, after the former member has left.
  await site.sql(`UPDATE pgboss.job SET start_after = now() WHERE name = 'mail-notifications'`);
  await settled(site, 'mail-notifications');
  const letters = ({ email }: Person) =>
    mail.to(email).filter(({ text }) => /\/(posts|notifications)\//.test(text));
  expect([outsider, former].flatMap(letters)).toEqual([]);
  expect(letters(insider).length).toBeGreaterThan(0);
  expect(JSON.stringify(letters(insider))).not.toContain(WORD);
  expect(hooks.flatMap(({ requests }) => requests)).toEqual([]);
  expect(named.requests.map(({ body }) => body.includes(WORD))).toEqual([true]);

  // The same requests do bring it to those inside.
  const given = site.script(
    (await insider.call('token_create', { name: 'given', scope: 'read', spaces: [KEY] })).token,
  );
  const found = [...withWord(await read(insider, file)), ...withWord(await read(given, file))];
  for (const door of `me group_list space_list post_list post_detail comment_list comment_detail post_search post_similar
    attachment_download tag_list milestone_list changelog_list notification_list my_reports my_reactions post_history
    workflow_share_payload board_view roadmap_view thread_view account_export / /s/[slug] /search /posts/[id=integer] /changelog /mcp`.split(
    /\s+/,
  ))
    expect
      .soft(
        found.some((label) => label.startsWith(`${door} `)),
        door,
      )
      .toBe(true);

  // Whatever would change something is refused as it is for what never was.
  const inside = () =>
    Promise.all(
      [POST, SHARE].map((post_id) => admin.call('activity_list', { post_id }).then(({ items }) => items)),
    );
  const untouched = await inside();
  const lastly = ({ name }: Door) => Number(name === 'auth_logout');
  const written = await asEach(async (person) => {
    const writing = async (...args: [string, number?, string?]) =>
      (await doorsOf(person, ...args)).filter(({ writes }) => writes).sort((a, b) => lastly(a) - lastly(b));
    const [real, never] = [await writing(file), await writing(NO_FILE, 1000, 'neverwort')];
    const faults: string[] = [];
    for (const [index, { label, knock }] of real.entries()) {
      const answers = [await knock(person), await never[index].knock(person)];
      const [one, other] = answers.map((answer) =>
        answer
          .replace(/^2\d\d/, 'ok')
          .match(/^\w+|"[A-Z_]{6,}\\?"/g)
          ?.join(),
      );
      if (answers[0].includes(WORD) || one !== other) faults.push(`${label}: ${one} ≠ ${other}`);
    }
    return faults;
  });
  expect(written).toEqual(none);
  expect(await inside()).toEqual(untouched);
});
