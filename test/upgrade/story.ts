// What a small sample community does on a released Stoa, and the reads that must answer the same after an upgrade.
import { SETUP_CODE } from '../support/server.js';
import type { Site } from '../support/site.js';
import { tellTeamStory } from './team-story.js';

export const PASSWORD = 'a long test password';
export const PUBLIC_URL = 'https://sample.example';
export const LOG = 'Sample log: 同步失败\n';

export type Read = { as: string; operation: string; given: Record<string, unknown>; answer?: unknown };

const WORKFLOW = '{"nodes":[{"id":"a"},{"id":"b"}],"edges":[{"source":"a","target":"b"}]}';

export async function tellStory(site: Site) {
  const join = (username: string, more = {}) => site.newcomer({ username, password: PASSWORD, ...more });
  const admin = await join('sample_admin', { setup_code: SETUP_CODE });
  const [author, reader] = [await join('sample_author'), await join('sample_reader')];
  const token = await author.token();
  const agent = await site.agent('/mcp', token);

  const file = await author.call('attachment_upload', { filename: 'sync.log' }, LOG);
  const post = (person, kind, title, body, tags = []) =>
    person.call('post_create', { kind, title, body, tags });
  const bug = await post(
    agent,
    'bug',
    'Sample: sync fails since v2.4.1',
    `In Łódź, with C++. [Log](${file.url})`,
    ['sync'],
  );
  const duplicate = await post(reader, 'bug', 'Sample: sync stops', 'The same here.');
  const question = await post(reader, 'question', '示例：無法匯出資料', '點擊匯出後沒有反應。');
  const spam = await post(reader, 'discussion', 'Sample: cheap watches', 'Buy now.');
  const workflow = await author.call('workflow_share_create', {
    title: 'Sample workflow',
    workflow: WORKFLOW,
  });

  const comment = await reader.call('comment_create', { post_id: bug.id, body: 'Mine too, @sample_author.' });
  await agent.call('comment_create', {
    post_id: bug.id,
    parent_id: comment.id,
    body: `See #${question.id}.`,
  });
  await reader.call('comment_update', { comment_id: comment.id, body: 'Mine too, on Linux.' });
  const answer = await author.call('comment_create', { post_id: question.id, body: '請先登入。' });
  await reader.call('post_accept_answer', { post_id: question.id, comment_id: answer.id });
  await author.call('comment_set_like', { comment_id: comment.id, liked: true });
  await reader.call('post_support', { post_id: bug.id });
  await reader.call('post_set_reaction', { post_id: bug.id, reaction: 'star', active: true });
  await author.call('post_update', { post_id: bug.id, title: 'Sample: sync fails after v2.4.1' });
  await author.call('post_report', { post_id: spam.id, reason: 'spam' });
  await admin.call('post_moderate', {
    post_id: bug.id,
    status: 'planned',
    tags: ['sync', 'linux'],
    pinned: true,
  });
  await admin.call('post_merge', { post_id: duplicate.id, original_id: bug.id });
  await admin.call('post_hide', { post_id: spam.id, note: 'Sample spam' });
  await admin.call('tag_describe', { name: 'sync', description: 'Keeping devices alike' });

  const page = { slug: 'sample/install', title: 'Sample install' };
  await admin.call('doc_upsert', { ...page, locale: 'en', body: '## Steps\n\nRun it.' });
  await admin.call('doc_upsert', {
    ...page,
    locale: 'en',
    body: '## Steps\n\nRun the flux capacitor.',
    base_version: 1,
  });
  await admin.call('doc_upsert', { ...page, locale: 'zh', body: '## 步骤\n\n运行。', source_version: 2 });

  const { slug: org } = await admin.call('organization_create', { name: 'Sample' });
  const { slug } = await admin.call('collection_create', { org, name: 'Sample' });
  const path = 'guide/start.md';
  await admin.call('document_write', { org, path, content: '# Start\n\nOne.\n' });
  await admin.call('collection_document_put', { org, slug, path, delivery: 'core' });
  const grant = { org, name: 'agent', scopes: ['write'], classifications: ['internal'] };
  const writer = await site.agent(
    '/mcp/knowledge',
    (await admin.call('organization_token_create', grant)).token,
  );
  const { proposal_id } = await writer.call('update_concept', {
    path,
    frontmatter: {},
    body: '# Start\n\nTwo.\n',
  });

  const team = await tellTeamStory(site, { admin, author, reader, join });

  const by = (as: string, ...reads: [string, Record<string, unknown>?][]): Read[] =>
    reads.map(([operation, given = {}]) => ({ as, operation, given }));
  const threads = [bug, duplicate, question, workflow].flatMap(({ id: post_id }) =>
    by('sample_reader', ['post_detail', { post_id }], ['comment_list', { post_id }]),
  );
  const reads = [
    ...threads,
    ...by('sample_reader', ['post_list'], ['my_reactions'], ['tag_list'], ['notification_list']),
    ...by(
      'sample_author',
      ['me'],
      ['post_my_list'],
      ['my_reports'],
      ['notification_list'],
      ['attachment_list', { post_id: bug.id }],
    ),
    ...by(
      'sample_reader',
      ['comment_history', { comment_id: comment.id }],
      ['workflow_share_payload', { post_id: workflow.id }],
    ),
    ...by(
      'sample_admin',
      ['audit_list'],
      ['post_detail', { post_id: spam.id }],
      ['post_history', { post_id: bug.id }],
    ),
    ...by(
      'sample_admin',
      ['doc_detail', { slug: page.slug, locale: 'zh' }],
      ['doc_revisions', { slug: page.slug, locale: 'en' }],
    ),
    ...by(
      'sample_admin',
      ['document_read', { org, path }],
      ['history_verify', { org }],
      ['proposal_list', { org }],
      ['collection_list', { org }],
      ...team.staffReads,
    ),
  ];
  const ids = { bug: bug.id, duplicate: duplicate.id, question: question.id, spam: spam.id, file: file.id };
  return { reads, token, ids: { ...ids, ...team.ids, org, proposal: proposal_id } };
}

export async function signIn(site: Site, login: string) {
  const person = site.visitor();
  await person.call('auth_login', { login, password: PASSWORD });
  return person;
}
