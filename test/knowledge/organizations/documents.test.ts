import { expect, test } from 'vitest';
import { sharedSite } from '../../support/index.js';
import { aTeam, markdown, pathsOf, type Team } from './team.js';

const site = sharedSite();

const changeRevision = (team: Team, path: string, version: number, statement: string) =>
  site.sql(
    `${statement} WHERE version = $3 AND document_id = (
       SELECT d.id FROM documents d JOIN organizations o ON o.id = d.organization_id WHERE o.slug = $1 AND d.path = $2)`,
    [team.org, path, version],
  );

test('one changed byte of an old revision makes verify_history name it', async () => {
  const team = await aTeam(site);
  for (const path of ['a.md', 'b.md'])
    for (const version of [1, 2, 3]) await team.write(path, `Text ${version}.`);
  const slug = await team.collection('Ops', { 'a.md': 'core', 'b.md': 'reference' });
  const agent = await site.agent('/mcp/collection', (await team.key(slug)).token);
  const flip = (version: number) =>
    changeRevision(
      team,
      'b.md',
      version,
      'UPDATE document_revisions SET content = set_byte(content, 3, get_byte(content, 3) # 128)',
    );

  for (const version of [1, 2, 3]) {
    expect(await agent.call('verify_history')).toEqual({
      ok: true,
      documents: 2,
      revisions: 6,
      broken: null,
    });
    await flip(version);
    const found = { ok: false, broken: { path: 'b.md', slug: 'b', version, reason: 'altered' } };
    expect(await agent.call('verify_history')).toMatchObject(found);
    expect(await agent.call('verify_history', { documentSlug: 'b' })).toMatchObject(found);
    expect(await agent.call('verify_history', { documentSlug: 'a' })).toMatchObject({
      ok: true,
      revisions: 3,
    });
    await flip(version);
  }
  await changeRevision(team, 'a.md', 2, 'DELETE FROM document_revisions');
  expect((await agent.call('verify_history')).broken).toMatchObject({
    slug: 'a',
    version: 2,
    reason: 'missing',
  });
});

test('a folder lists its folders first, page by page, and the tree unfolds along one path', async () => {
  const team = await aTeam(site);
  for (const path of ['a.md', 'ops/z.md', 'ops/db/x.md', 'ops/db/y.md', 'ops%/q.md', '指南/安装.md'])
    await team.write(path, 'Text.');
  const first = await team.call('document_folder', { limit: 2 });
  expect(first.items).toMatchObject([
    { path: 'ops', kind: 'folder', documents: 3 },
    { path: 'ops%', documents: 1 },
  ]);
  expect(pathsOf((await team.call('document_folder', { cursor: first.next_cursor })).items)).toEqual([
    '指南',
    'a.md',
  ]);
  expect(pathsOf((await team.call('document_folder', { folder: '指南' })).items)).toEqual(['指南/安装.md']);

  const { entries } = await team.call('document_tree', { path: 'ops/z.md' });
  expect(pathsOf(entries).sort()).toEqual(['a.md', 'ops', 'ops%', 'ops/db', 'ops/z.md', '指南']);
});

test('the reader links only to documents in reach, and runs no script', async () => {
  const team = await aTeam(site);
  await team.write('ops/安装 一.md', 'Text.\n\n## Steps');
  await team.write('secret.md', markdown({ classification: 'restricted' }));
  const pageWith = (name: string) =>
    `# Title\n\n[a](<安装 一.md#steps>) [b](../${name}.md) [c](/posts/1) [d](javascript:alert(1)) <script>x</script>`;
  await team.write('ops/one.md', pageWith('secret'));
  await team.write('ops/two.md', pageWith('missing'));
  const reader = await team.join('reader');
  const html = async (path: string, person = reader) =>
    (await person.call('document_view', { org: team.org, path })).html;

  const shown = await html('ops/one.md');
  expect([...shown.matchAll(/href="([^"]*)"/g)].map(([, href]) => decodeURI(href))).toEqual([
    `/orgs/${team.org}/documents/ops/安装 一.md#steps`,
    '/posts/1',
  ]);
  expect(shown).not.toMatch(/<script|Title/);
  expect(await html('ops/two.md')).toBe(shown);
  expect(await html('ops/one.md', team.owner)).toContain('/documents/secret.md');
});

test('a moved document keeps its history, collections and open proposals', async () => {
  const team = await aTeam(site);
  await team.write('ops/target.md', 'Text.');
  for (const text of ['First.', 'A heron. [t](target.md)']) await team.write('draft.md', text);
  const agent = await site.agent(
    '/mcp/collection',
    (await team.key(await team.collection('Ops', { 'draft.md': 'core' }))).token,
  );
  const { suggestionId } = await agent.call('suggest_edit', {
    path: 'draft.md',
    proposedMarkdown: 'An egret.',
    baseDocVersion: 2,
  });
  const reviewer = await team.join('reviewer');
  expect(
    (await reviewer.refusal('document_move', { org: team.org, path: 'draft.md', to: 'x.md' })).status,
  ).toBe(403);
  expect((await team.refusal('document_move', { path: 'draft.md', to: 'ops/target' })).status).toBe(409);

  expect(await team.call('document_move', { path: 'draft.md', to: 'ops/final.md' })).toMatchObject({
    title: 'final',
    version: 2,
  });
  expect((await agent.refusal('read_document', { path: 'draft.md' })).code).toBe('NOT_FOUND');
  expect(await agent.call('verify_history')).toMatchObject({ ok: true, revisions: 2 });
  expect(pathsOf((await team.call('concept_get', { path: 'ops/target' })).backlinks)).toEqual([
    'ops/final.md',
  ]);
  expect(pathsOf((await team.call('knowledge_search', { q: 'final' })).items)).toEqual(['ops/final.md']);

  await team.owner.fetch(`/api/v1/organizations/${team.org}/proposals/${suggestionId}/approve`, {
    method: 'POST',
  });
  expect((await agent.call('read_collection')).documents).toMatchObject([
    { path: 'ops/final.md', version: 3, markdown: expect.stringContaining('egret') },
  ]);
});

test('a deleted document leaves its collections and the search, and frees its room', async () => {
  const team = await aTeam(site);
  await team.write('a.md', 'A heron.');
  const slug = await team.collection('Ops', { 'a.md': 'core' });
  const reviewer = await team.join('reviewer');
  expect((await reviewer.refusal('document_delete', { org: team.org, path: 'a.md' })).status).toBe(403);
  expect((await team.call('organization_detail')).storage.used).toBe(8);

  await team.call('document_delete', { path: 'a.md' });
  expect((await team.call('knowledge_search', { q: 'heron' })).items).toEqual([]);
  expect((await team.call('collection_stats', { collection: slug })).document_count).toBe(0);
  expect((await team.call('organization_detail')).storage.used).toBe(0);
});

test.each([
  ['the form', 'internal', { classification: 'internal' }],
  ['a lowered line', 'public', {}],
  ['a raised line', 'confidential', {}],
])('uploading again never lowers a classification, by %s', async (_, classification, chosen) => {
  const team = await aTeam(site);
  const upload = (content, more = {}) =>
    team.owner.call('document_upload', { org: team.org, path: 'pay.mdx', ...more }, content);
  const content = markdown({ classification: 'internal' });
  await upload(content);
  await team.call('document_write', { path: 'pay.mdx', content, classification: 'restricted' });

  expect(await upload(markdown({ classification }, 'New pay.\n'), chosen)).toMatchObject({
    outcome: 'saved',
    classification: 'restricted',
  });
  await team.call('document_write', { path: 'pay.mdx', content, classification: 'internal' });
  expect((await team.call('document_read', { path: 'pay.mdx' })).classification).toBe('internal');
});

test('an error names the taken path, the new path of a moved document, and the misspelt key', async () => {
  const team = await aTeam(site);
  const reader = await team.join('reader');
  await team.write('old.md', markdown({ classification: 'restricted' }));
  const write = (path, content, base_version) =>
    team.refusal('document_write', { path, content, base_version });

  expect((await write('old.md', 'Other', 0)).message).toContain('already a document at old.md');
  await team.call('document_move', { path: 'old.md', to: 'new/place.md' });
  expect((await write('old.md', 'Other', 1)).message).toContain('moved to new/place.md');
  expect((await team.refusal('document_read', { path: 'old' })).details).toEqual({
    moved_to: 'new/place.md',
  });
  expect((await reader.refusal('document_read', { org: team.org, path: 'old.md' })).message).not.toContain(
    'place',
  );
  expect((await write('a.md', markdown({ classification: 'secret' }), 0)).details.classification).toContain(
    'key classification',
  );
});
