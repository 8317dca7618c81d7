import { expect, test } from 'vitest';
import { settled } from '../../search/engines.js';
import { aBug, ownSite, times } from '../../support/index.js';
import { noManual } from '../../support/server.js';
import { A_KEY, GONE, share } from './sharing.js';

const site = ownSite({ env: noManual() });

test('what older rules worked out is renewed at the start, and the author of a leaky share is told once', async () => {
  const author = await site.member();
  const withNote = (note: string, key: string) =>
    JSON.stringify({ nodes: [{ id: 'a', name: note, apiKey: key }], edges: [] });
  const [leaky] = await times(2, () => share(author, withNote('Start', A_KEY)));
  const sheet = 'Zq8vT3mKx9Lw2RbN7cYd';
  const chosen = await author.call('workflow_share_create', {
    title: 'Kept',
    workflow: { sheet },
    keep: [sheet],
  });
  const old = await author.call('post_create', aBug({ title: 'Old', body: `Zeppelin, as in #${leaky.id}` }));
  await author.call('comment_create', { post_id: old.id, body: 'Dirigible' });
  const read = () =>
    site.sql(`
    SELECT excerpt AS text FROM posts UNION ALL SELECT excerpt FROM comments UNION ALL SELECT title FROM document_texts
    UNION ALL SELECT text FROM search_texts UNION ALL SELECT post_id || '>' || mentioned_id FROM post_mentions ORDER BY 1`);
  await (
    await site.admin()
  ).call('doc_upsert', { slug: 'airships', locale: 'en', title: 'Airships', body: 'Blimp' });
  const right = await read();
  await site.sql(`
    UPDATE rereadings SET version = '0'; UPDATE posts SET excerpt = 'x'; UPDATE comments SET excerpt = 'x';
    UPDATE document_texts SET title = 'x'; UPDATE search_texts SET text = 'x';
    UPDATE post_mentions SET mentioned_id = post_id, post_id = mentioned_id`);
  await site.sql(
    `UPDATE workflow_shares SET document = $1, drawing = replace(drawing::text, 'Start', 'mysql -phunter22')::json
    WHERE post_id = $2`,
    [withNote('mysql -phunter22', GONE), leaky.id],
  );

  await site.stop();
  await site.start();

  const post = { post_id: leaky.id };
  expect((await author.call('workflow_share_payload', post)).workflow).toBe(
    withNote(`mysql -p${GONE}`, GONE),
  );
  const { workflow } = await author.call('workflow_share_view', post);
  expect(workflow.redactions.map(({ path }) => path)).toEqual(['nodes[0].apiKey', 'nodes[0].name']);
  expect(JSON.stringify(workflow)).not.toContain('hunter22');
  expect((await author.call('notification_list')).items).toMatchObject([{ kind: 'workflow_cleaned' }]);
  expect((await author.call('workflow_share_payload', { post_id: chosen.id })).workflow).toContain(sheet);
  await settled(site);
  expect(await read()).toEqual(right);
});
