import { expect, test } from 'vitest';
import { aBug, sharedSite, unique } from '../../support/index.js';

const site = sharedSite();

test('completion names only the members and posts that the writer may see', async () => {
  const [start, word] = [unique('n'), unique()];
  const [writer, known, customer] = await Promise.all([
    site.member(),
    site.member({ username: `${start}a` }),
    site.member({ username: `${start}b` }),
  ]);
  const open = await known.call('post_create', aBug({ title: `Open ${word}` }));
  const secret = await customer.call('post_create', aBug({ title: `Secret ${word}`, confidential: true }));
  const offered = async (person, sign, typed, post_id?) =>
    (await person.call('editor_complete', { sign, typed, post_id })).items.map(({ insert }) => insert);
  const moderator = await site.moderator();

  expect(await offered(writer, '@', start)).toEqual([`@${start}a`]);
  expect(await offered(moderator, '@', start)).toEqual([`@${start}a`, `@${start}b`]);
  await known.call('account_update', { name: 'Sample Zinnia' });
  expect((await writer.call('editor_complete', { sign: '@', typed: 'zinn' })).items).toEqual([
    { insert: `@${start}a`, label: 'Sample Zinnia' },
  ]);
  expect(await offered(writer, '@', '', open.id)).toEqual([`@${start}a`]);
  expect(await offered(writer, '@', '', secret.id)).toEqual([]);
  expect(await offered(writer, '#', word)).toEqual([`#${open.id}`]);
  expect(await offered(writer, '#', String(secret.id))).toEqual([]);
  expect(await offered(customer, '#', String(secret.id))).toEqual([`#${secret.id}`]);
  expect(await offered(writer, ':', 'tada')).toEqual(['🎉']);
});

test('an address of this site shows its title, to those who may read it', async () => {
  const [author, other] = await Promise.all([site.member(), site.member()]);
  const { id, url } = await author.call(
    'post_create',
    aBug({ title: 'A <b> & $& case', confidential: true }),
  );
  const body = `${url} [own words](${url}) ${site.origin}/docs/forum/writing`;
  const linksFor = async (person) =>
    [...(await person.call('markdown_preview', { body })).html.matchAll(/<a [^>]*>(.*?)<\/a>/g)].map(
      ([, text]) => text,
    );

  expect(await linksFor(author)).toEqual([
    `A &#x3C;b> &#x26; $&#x26; case #${id}`,
    'own words',
    expect.stringMatching(/^Writing/),
  ]);
  expect((await linksFor(other))[0]).toBe(url);
});
