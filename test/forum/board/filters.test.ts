import { beforeAll, expect, test } from 'vitest';
import { aBug, sharedSite, unique } from '../../support/index.js';

const site = sharedSite();
const [word, red, blue, milestone] = [unique(), unique(), unique(), unique()];
const ids = {};
let author, helper, moderator;

const namesOf = ({ items }) => items.map(({ id }) => Object.keys(ids).find((name) => ids[name] === id));

beforeAll(async () => {
  [author, helper, moderator] = await Promise.all([site.member(), site.member(), site.moderator()]);
  for (const [name, tags] of Object.entries({ both: [red, blue], red: [red], bare: [], done: [blue] }))
    ids[name] = (await author.call('post_create', aBug({ title: `${word} ${name}`, tags }))).id;
  await author.call('comment_create', { post_id: ids.both, body: 'Anyone?' });
  await helper.call('comment_create', { post_id: ids.bare, body: 'Which version?' });
  await moderator.call('triage_apply', {
    changes: [
      { post_id: ids.red, status: 'planned', assignee: 'me', priority: 'high', milestone },
      { post_id: ids.bare, needs_info: true },
      { post_id: ids.done, status: 'resolved', milestone },
    ],
  });
});

test.each([
  [{}, ['both', 'red', 'bare', 'done']],
  [{ statuses: ['resolved', 'planned'] }, ['red', 'done']],
  [{ tags: [red, blue.toUpperCase()] }, ['both']],
  [{ tag: red, without_tags: [blue] }, ['red']],
  [{ untagged: true }, ['bare']],
  [{ assignee: 'me' }, ['red']],
  [{ assignee: 'none', untagged: false }, ['both', 'done']],
  [{ assignee: 'nobody-by-this-name' }, []],
  [{ priority: 'high' }, ['red']],
  [{ priority: 'none', milestone: milestone.toUpperCase() }, ['done']],
  [{ milestone: 'none' }, ['both', 'bare']],
  [{ triaged: false }, ['both', 'bare']],
  [{ needs_info: true }, ['bare']],
  [{ needs_reply: true }, ['both']],
  [{ needs_reply: false, triaged: false }, ['bare']],
])('the list, the board and search agree on case %#', async (filters, expected) => {
  const asked = { ...filters, author: `@${author.username.toUpperCase()}`, sort: 'oldest' };
  expect(namesOf(await moderator.call('post_list', asked))).toEqual(expected);
  expect(namesOf(await moderator.call('board_view', asked))).toEqual(expected);
  expect(namesOf(await moderator.call('post_search', { ...asked, query: word }))).toEqual(expected);
});

test('several statuses, tags and a search each page in order', async () => {
  async function paged(name, filters) {
    const names = [];
    for (let cursor; cursor !== null;) {
      const page = await helper.call(name, { ...filters, cursor, limit: 1 });
      names.push(...namesOf(page));
      cursor = names.at(-1) === 'done' ? null : page.next_cursor;
    }
    return names.filter(Boolean);
  }
  const { created_at } = await helper.call('post_detail', { post_id: ids.both });
  const statuses = { statuses: 'resolved,open,open', updated_since: created_at };
  expect(await paged('post_list', { ...statuses, sort: 'active', without_tags: red, triaged: true })).toEqual(
    ['done'],
  );
  expect(await paged('post_list', { tags: [blue], sort: 'oldest' })).toEqual(['both', 'done']);
  expect(await paged('post_search', { query: word, sort: 'oldest' })).toEqual([
    'both',
    'red',
    'bare',
    'done',
  ]);
});

test('brief gives an agent only the essentials, and `me` needs somebody', async () => {
  const agent = await author.agent();
  const essentials = { id: ids.red, title: `${word} red`, kind: 'bug', status: 'planned', tags: [red] };
  const items = [{ ...essentials, support_count: 0, like_count: 0, star_count: 0, comment_count: 0 }];
  const asked = { author: 'me', priority: 'high', brief: true };
  expect((await agent.call('post_list', asked)).items).toEqual(items);
  expect((await agent.call('post_search', { ...asked, query: word })).items).toEqual(items);
  expect(await site.visitor().refusal('post_list', asked)).toMatchObject({ code: 'UNAUTHENTICATED' });
});

test('a post needs a reply again when its only reply is hidden', async () => {
  const tag = unique();
  const { id: post_id } = await author.call('post_create', aBug({ tags: [tag] }));
  const waiting = async () => (await helper.call('post_list', { tag, needs_reply: true })).items.length;
  const reply = await helper.call('comment_create', { post_id, body: 'Buy my pills.' });
  expect(await waiting()).toBe(0);
  await moderator.call('comment_hide', { comment_id: reply.id });
  expect(await waiting()).toBe(1);
});

test('a time is read to any precision of ISO 8601, with its zone in any spelling', async () => {
  const tag = unique();
  const { created_at } = await author.call('post_create', aBug({ tags: [tag] }));
  const clock = (hours: number) => new Date(Date.parse(created_at) + hours * 3_600_000).toISOString();
  const spellings = (shift: number) => [
    `${clock(shift).slice(0, 16)}Z`,
    `${clock(shift).slice(0, 13)}z`,
    `${clock(shift + 8).slice(0, 16)}+08`,
    `${clock(shift + 8).slice(0, 19)} 08:00`,
    `${clock(shift - 5)
      .slice(0, 19)
      .replace(/[-:]/g, '')}-0500`,
    `${clock(shift).slice(0, 19).replace('T', ' ')},5 UTC`,
  ];
  const found = (times: string[]) =>
    Promise.all(
      times.map(
        async (updated_since) => (await author.call('post_list', { tag, updated_since })).items.length,
      ),
    );

  expect(await found(spellings(-1))).toEqual([1, 1, 1, 1, 1, 1]);
  expect(await found(spellings(1))).toEqual([0, 0, 0, 0, 0, 0]);
});
