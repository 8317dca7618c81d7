// For million.ts: a site of 200 spaces, as two of its members read it.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { OwnSite } from '../support/site.js';
import { sampleText } from './sample-text.js';

const SPACES = 200;
const BATCH = 10_000;

/**
 * Indexing a million texts takes an hour, so the second 10,000 posts are copied with their entries until there are
 * enough. The indexes are built afterwards, which is many times quicker than keeping them up.
 */
async function repeatSecondBatch(site: OwnSite, posts: number) {
  const indexes = await site.sql(`
    SELECT indexname, indexdef FROM pg_indexes WHERE tablename IN ('posts', 'search_entries') AND indexdef NOT LIKE '%UNIQUE%'`);
  const copies = `generate_series(${BATCH}, ${posts - 2 * BATCH}, ${BATCH}) shift`;
  await site.sql(`
    ${indexes.map(({ indexname }) => `DROP INDEX ${indexname};`).join('')}
    SET session_replication_role = replica; SET maintenance_work_mem = '2GB'; SET work_mem = '200MB';
    CREATE TEMP TABLE pool AS SELECT entry.*, text FROM search_entries entry JOIN search_texts ON entry_id = id WHERE post_id > ${BATCH};
    INSERT INTO posts (id, kind, title, body, excerpt, space_id, created_at, last_activity_at)
    SELECT id + shift, kind, title, body, excerpt, space_id, created_at + shift * interval '1 minute', last_activity_at + shift * interval '1 minute'
    FROM ${copies}, posts WHERE id > ${BATCH} ORDER BY 1;
    INSERT INTO search_entries (id, post_id, title_length, length, terms, counted)
    SELECT ${4 * BATCH} + post_id + shift, post_id + shift, title_length, length, terms, counted FROM ${copies}, pool ORDER BY 1;
    INSERT INTO search_texts (entry_id, text, awaits_meaning) SELECT ${4 * BATCH} + post_id + shift, text, FALSE FROM ${copies}, pool;
    INSERT INTO search_term_changes (terms, posts, texts) SELECT strip(terms), counted::int * ${posts / BATCH - 2}, ${posts / BATCH - 2} FROM pool;
    ${indexes.map(({ indexdef }) => `${indexdef};`).join('')}`);
  while ((await site.sql('SELECT FROM search_term_changes LIMIT 1')).length > 0) await sleep(1000);
}

/**
 * Each space but `general` is private to a group of its own, and the posts are spread evenly. So a member of one group
 * reads 1% of them, and a member of 20 about a tenth. The titles that are searched for are filed once, and common words grow with the site.
 */
export async function callsInSpaces(site: OwnSite, posts: number) {
  const [narrow, wide] = [await site.member(), await site.member()];
  await site.sql(`
    INSERT INTO groups (slug, name) SELECT 'group-' || n, 'Group ' || n FROM generate_series(2, ${SPACES}) n;
    INSERT INTO spaces (slug, name, reader_ids) SELECT 'space-' || n, 'Space ' || n, ARRAY[n + 2] FROM generate_series(2, ${SPACES}) n;
    INSERT INTO group_members SELECT n + 2, ${wide.id}, 'hand' FROM generate_series(2, 21) n UNION ALL SELECT 4, ${narrow.id}, 'hand'`);
  const text = sampleText(3);
  const titles: string[] = [];
  for (let done = 0; done < Math.min(posts, 2 * BATCH); done += BATCH) {
    const batch = Array.from({ length: BATCH }, text.post);
    // Both sites begin with the same posts, and these are in a space that both members read.
    if (done === 0) titles.push(...batch.flatMap(({ title }, n) => (n % SPACES === 0 ? title : [])));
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
  if (posts > 2 * BATCH) await repeatSecondBatch(site, posts);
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
