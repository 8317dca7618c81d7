import { aBug, type Person } from '../support/index.js';

const WORKFLOW = '{"nodes":[{"id":"a"},{"id":"b"}],"edges":[{"source":"a","target":"b"}]}';

/** Makes one of most things that an administrator can, and gives their names by the argument that takes them. */
export async function populate(admin: Person) {
  const other = await admin.site.member();
  const [own, theirs] = [
    await admin.call('post_create', aBug({ tags: ['ui'] })),
    await other.call('post_create', aBug()),
  ];
  const shared = await other.call('workflow_share_create', { title: 'A workflow', workflow: WORKFLOW });
  const comment = await admin.call('comment_create', { post_id: own.id, body: 'A comment' });
  const report = await other.call('post_report', { post_id: own.id, reason: 'other' });
  const attachment = await admin.call('attachment_upload', { filename: 'a.log' }, 'text');
  await admin.call('post_update', { post_id: own.id, body: 'Edited' });
  await admin.call('doc_upsert', {
    slug: 'start/sample',
    locale: 'en',
    title: 'Sample',
    body: '## Part\n\nText.',
  });

  const { slug: org } = await admin.call('organization_create', { name: 'Sample' });
  const { slug } = await admin.call('collection_create', { org, name: 'Sample' });
  await admin.call('document_write', { org, path: 'guide/start.md', content: '# Start\n\nOne.\n' });
  await admin.call('collection_document_put', { org, slug, path: 'guide/start.md', delivery: 'core' });
  const { token } = await admin.call('organization_token_create', {
    org,
    name: 'agent',
    scopes: ['write'],
    classifications: ['internal'],
  });
  const agent = await admin.site.agent('/mcp/knowledge', token);
  const { proposal_id } = await agent.call('update_concept', {
    path: 'guide/start.md',
    frontmatter: {},
    body: '# Start\n\nTwo.\n',
  });

  const posts = [own.id, theirs.id, shared.id];
  return {
    post_id: posts,
    original_id: posts,
    comment_id: [comment.id],
    parent_id: [comment.id],
    report_id: [report.id],
    attachment_id: [attachment.id],
    user_id: [other.id],
    username: [other.username],
    workflow: [WORKFLOW],
    tag: ['ui'],
    email: ['sample@example.com'],
    // The site refuses to call its own address.
    url: [admin.site.url],
    before: ['2026-01-01'],
    locale: ['en', 'zh-CN'],
    updated_since: ['2026-01-01', '0001-01-01T00:00:00+23:59', '9999-12-31T23:59:59Z'],
    org: [org],
    slug: [slug, 'start/sample'],
    collection: [slug],
    path: ['guide/start.md', 'guide/other.md'],
    proposal_id: [proposal_id],
    cursor: [undefined],
    base_version: [undefined, 1],
  };
}
