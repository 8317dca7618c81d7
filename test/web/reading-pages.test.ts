// The server renders a reading page by itself, with kept HTML. SvelteKit renders it afresh when it answers a form.
import { fromHtml } from 'hast-util-from-html';
import { selectAll } from 'hast-util-select';
import { expect, test } from 'vitest';
import { aBug, sharedSite, unique, type Person } from '../support/index.js';

const site = sharedSite();

const partsOf = async (response: Response, selector: string) =>
  JSON.stringify(selectAll(selector, fromHtml(await response.text())), (key, value) => {
    if (key === 'position') return undefined;
    if (key !== 'children') return value;
    return value.flatMap((node) =>
      node.type === 'text' ? node.value.split(/\s+/).filter(Boolean) : node.type === 'comment' ? [] : node,
    );
  });

/** An action that is refused for want of a post changes nothing. */
const afresh = (person: Person, path: string) =>
  person.fetch(`${path}&/support`, {
    method: 'POST',
    body: new URLSearchParams(),
    headers: { accept: 'text/html' },
  });

test('each reader gets their own rows and comments, as they are now, whoever read them before', async () => {
  const [asker, helper, other, moderator] = await Promise.all([
    site.member(),
    site.member(),
    site.member(),
    site.moderator(),
  ]);
  const tag = unique();
  const { id: post_id } = await asker.call('post_create', aBug({ tags: [tag] }));
  const body = 'See [this](https://example.com "<!--") --> " onmouseover="alert(1)';
  const { id: comment_id } = await helper.call('comment_create', { post_id, body });
  const parts = { [`/posts/${post_id}?`]: 'article[id^=comment]', [`/?tag=${tag}`]: 'li[id^=post]' };

  async function compare(lang = 'en') {
    const seen = new Set<string>();
    for (const person of [asker, helper, other, moderator])
      for (const [path, part] of Object.entries(parts)) {
        const [address, selector] = [`${path}&lang=${lang}`, `${part}, link[rel=stylesheet]`];
        const shown = await partsOf(await person.fetch(address), selector);
        expect(shown).toBe(await partsOf(await afresh(person, address), selector));
        seen.add(shown);
      }
    return seen.size;
  }

  // Four views of the comment, and at least a member's and a moderator's of the row.
  expect(await compare()).toBeGreaterThanOrEqual(6);
  await compare('zh');
  await other.call('comment_set_like', { comment_id, liked: true });
  await other.call('post_support', { post_id });
  await helper.call('account_update', { name: `Helper ${tag}` });
  await asker.call('post_accept_answer', { post_id, comment_id });
  await compare();
  await site.sql(`UPDATE comments SET created_at = now() - interval '3 days' WHERE id = $1`, [comment_id]);
  await moderator.call('comment_hide', { comment_id, reason: 'Spam.' });
  await compare();
  expect(await (await site.visitor().fetch(`/posts/${post_id}?&lang=en`)).text()).not.toContain(
    'example.com',
  );
});

test('a tag has its colour of the moment wherever its post is listed', async () => {
  const [admin, tag] = [await site.admin(), unique()];
  const { id } = await admin.call('post_create', aBug({ tags: [tag] }));
  for (const colour of ['green', 'purple']) {
    await admin.call('tag_describe', { name: tag, colour });
    for (const path of [`/?tag=${tag}`, `/posts/${id}`, `/u/${admin.username}`])
      expect(await partsOf(await site.visitor().fetch(path), `main .tag.${colour}`), path).toContain(tag);
  }
});

test.each(['/', '/docs/forum/search'])('%s has the headers that SvelteKit gives it', async (path) => {
  const [own, kits] = await Promise.all(
    ['GET', 'HEAD'].map((method) => site.visitor().fetch(path, { method })),
  );

  expect([own, kits].map(({ headers }) => headers.has('x-sveltekit-page'))).toEqual([false, true]);
  for (const name of ['content-security-policy', 'cache-control', 'content-type'])
    expect(own.headers.get(name)).toBe(kits.headers.get(name));
});
