import { expect, test } from 'vitest';
import { aBug, sharedSite, unique } from '../../support/index.js';

const site = sharedSite();

test('a comment in a post is flagged, left out of its excerpt, and shown in its source', async () => {
  const [author, tag] = [await site.member(), unique()];
  const body = `<!-- ${'Fill this in. '.repeat(40)}-->\n**It** breaks\u202e.`;
  const post = await author.call('post_create', { ...aBug(), body, tags: [tag] });
  const comment = await author.call('comment_create', { post_id: post.id, body: 'Plain 👨‍👩‍👧' });
  expect([post.has_hidden_text, comment.has_hidden_text]).toEqual([true, false]);
  expect((await author.call('post_list', { tag })).items[0].excerpt).toBe('It breaks\u202e.');

  const page = async (path) => (await site.visitor().fetch(`/posts/${post.id}${path}`)).text();
  expect(await page('')).not.toContain('Fill this in');
  expect(await page('')).toContain(`href="/posts/${post.id}/source?comment=${comment.id}"`);
  expect(await page('/source')).toMatch(/&lt;!-- Fill this in[^]*‹U\+202E›/);
  expect(await page(`/source?comment=${comment.id}`)).toContain('Plain');

  const edited = await author.call('post_update', { post_id: post.id, body: 'Mended', base_version: 1 });
  expect(edited.has_hidden_text).toBe(false);
  expect((await author.call('post_list', { tag })).items[0].excerpt).toBe('Mended');
});

test('@name and #123 are links only to a member who exists and a post that the reader may open', async () => {
  const [author, reader] = [await site.member(), await site.member()];
  const open = await author.call('post_create', aBug());
  const secret = await author.call('post_create', aBug({ confidential: true }));
  const body = `@Override #333333 #9999999999 #${open.id} #${secret.id} 请@${reader.username}看看`;
  const { id: post_id } = await author.call('post_create', aBug({ body }));
  await author.call('comment_create', { post_id, body: `@nobody${unique()} #${open.id}` });
  const linksIn = ({ html }) => [...html.matchAll(/href="([^"]*)"/g)].map(([, href]) => href);

  const { post, comments } = await reader.call('thread_view', { post_id });
  expect(linksIn(post)).toEqual([`/posts/${open.id}`, `/u/${reader.username}`]);
  expect(post.html.replace(/<[^>]*>/g, '')).toBe(body);
  expect(linksIn(comments[0])).toEqual([`/posts/${open.id}`]);
  expect(linksIn(await reader.call('markdown_preview', { body }))).toEqual(linksIn(post));
  expect(linksIn((await author.call('thread_view', { post_id })).post)).toContain(`/posts/${secret.id}`);
});

test('search finds words that look like markup', async () => {
  const [author, tag, word] = [await site.member(), unique(), unique()];
  const body = `std::thread::join\n\n[ERROR]: ${word}\n\nstoa add <a filename here>`;
  const { id } = await author.call('post_create', aBug({ body, tags: [tag] }));
  for (const query of ['std::thread::join', word, 'filename'])
    await expect
      .poll(async () => (await author.call('post_search', { query, tag })).items, { timeout: 20_000 })
      .toMatchObject([{ id }]);
});

test('a thread of the longest comments comes in small pages, and none is skipped', async () => {
  const author = await site.moderator();
  const { id: post_id } = await author.call('post_create', aBug());
  const ids = [];
  for (let count = 0; count < 12; count++)
    ids.push((await author.call('comment_create', { post_id, body: `${count} ${'#1 '.repeat(6600)}` })).id);

  expect((await (await site.visitor().fetch(`/posts/${post_id}`)).text()).length).toBeLessThan(800_000);
  const seen = [];
  for (let page; page?.has_later !== false;) {
    page = await author.call('thread_view', { post_id, after: seen.at(-1) });
    seen.push(...page.comments.map(({ id }) => id));
  }
  expect(seen).toEqual(ids);
  const { comments } = await author.call('thread_view', { post_id, comment: ids[9] });
  expect(comments.map(({ id }) => id)).toContain(ids[9]);
});
