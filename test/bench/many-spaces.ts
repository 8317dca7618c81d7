// For million.ts: a site of 200 spaces, as two of its members read it.
import assert from 'node:assert/strict';
import type { OwnSite } from '../support/site.js';
import { sampleText } from './sample-text.js';

const SPACES = 200;
const BATCH = 20_000;

/**
 * Each space but `general` is private to a group of its own, and the posts are spread evenly. So a member of one group
 * reads 1% of them, and a member of 20 about a tenth. Every post has a text of its own, so common words grow with the site.
 */
export async function callsInSpaces(site: OwnSite, posts: number) {
  const [narrow, wide] = [await site.member(), await site.member()];
  await site.sql(`
    INSERT INTO groups (slug, name) SELECT 'group-' || n, 'Group ' || n FROM generate_series(2, ${SPACES}) n;
    INSERT INTO spaces (slug, name, reader_ids) SELECT 'space-' || n, 'Space ' || n, ARRAY[n + 2] FROM generate_series(2, ${SPACES}) n;
    INSERT INTO group_members SELECT n + 2, ${wide.id}, 'hand' FROM generate_series(2, 21) n UNION ALL SELECT 4, ${narrow.id}, 'hand'`);
  const text = sampleText(3);
  const titles: string[] = [];
  for (let done = 0; done < posts; done += BATCH) {
    const batch = Array.from({ length: Math.min(BATCH, posts - done) }, text.post);
    // Both sites begin with the same posts, and these are in a space that both members read.
    if (done === 0)
      titles.push(...batch.slice(0, 10_000).flatMap(({ title }, n) => (n % SPACES === 0 ? title : [])));
    await site.sql(
      `INSERT INTO posts (kind, title, body, excerpt, space_id, created_at, last_activity_at)
       SELECT (ARRAY['bug', 'feature', 'question'])[1 + n % 3], title, body, left(body, 280), 1 + n % ${SPACES}, at, at + abs(hashint4(n) / 2) % 5000 * interval '1 minute'
       FROM unnest($1::text[], $2::text[]) WITH ORDINALITY given (title, body, place), LATERAL (SELECT ${done} + place::int AS n) numbered,
         LATERAL (SELECT now() - (${posts} + 5000 - n) * interval '1 minute' AS at) filed`,
      [batch.map(({ title }) => title), batch.map(({ body }) => body)],
    );
  }
  const { code, stderr } = await site.stoa(['reindex']);
  assert.equal(code, 0, stderr);
  await site.sql('VACUUM ANALYZE');
  assert.equal((await narrow.call('post_search', { query: titles[0] })).items[0]?.title, titles[0]);

  return Object.fromEntries(
    Object.entries({ '1% of the posts': narrow, '20 groups': wide }).flatMap(([who, member]) => {
      const search = (words?: number) => {
        let turn = 0;
        return () =>
          member.send('post_search', {
            query: titles[turn++ % titles.length].split(' ').slice(0, words).join(' '),
          });
      };
      return Object.entries({
        'board page': () => member.fetch('/'),
        'board page, one space': () => member.fetch('/s/space-2'),
        post_list: () => member.send('post_list'),
        'post_list, top': () => member.send('post_list', { sort: 'top' }),
        'post_list, a kind': () => member.send('post_list', { kind: 'question' }),
        'post_search, one word': search(1),
        'post_search, two words': search(2),
        'post_search, a title': search(),
      }).map(([name, call]) => [`${name}, ${who}`, call]);
    }),
  );
}
