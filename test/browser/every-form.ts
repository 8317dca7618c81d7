// Every form of the site, by the file that holds it. One that edits something has a story for `forms.test.ts`.
import { expect } from 'vitest';
import { startReceiver } from '../delivery/webhooks/receiver.js';
import { aTeam } from '../knowledge/organizations/team.js';
import { aBug, unique, type Person, type Site } from '../support/index.js';

export interface Story {
  path: string;
  /** Selects the form, where the page has several with these fields. */
  form?: string;
  /** What its user enters, by field. `name=value` is one box among several. */
  mine: Record<string, string | boolean>;
  /** What a colleague changes meanwhile. Only a form with a single field has none. */
  colleague?: () => Promise<unknown>;
  stored: () => Promise<object>;
  both: object;
  /** Saving it takes the form off the page. */
  once?: boolean;
}

export interface Cast {
  site: Site;
  me: Person;
  other: Person;
}

type Telling = (cast: Cast) => Promise<Story>;

const TEXT = 'First\nSecond\nThird';
const MINE = 'First, mine\nSecond\nThird';
const THEIRS = 'First\nSecond\nThird, theirs';
const BOTH = 'First, mine\nSecond\nThird, theirs';

async function aPost({ me, other }: Cast) {
  const { id: post_id } = await me.call('post_create', aBug({ body: TEXT, tags: ['old'] }));
  return {
    post_id,
    moderate: (change: object) => () => other.call('post_moderate', { post_id, ...change }),
    stored: () => me.call('post_detail', { post_id }),
  };
}

async function aManualPage({ other }: Cast) {
  const page = { slug: `notes/${unique()}`, locale: 'en', title: 'Sample page' };
  await other.call('doc_upsert', { ...page, body: TEXT });
  return { page, colleague: () => other.call('doc_upsert', { ...page, title: 'Theirs', body: THEIRS }) };
}

const siteSettings =
  (mine: Story['mine'], theirs: object): Telling =>
  async ({ other }) => ({
    path: '/admin/site',
    mine,
    colleague: () => other.call('site_update', theirs),
    stored: () => other.call('site_settings'),
    both: { ...mine, ...theirs },
  });

const manualPage: Telling = async (cast) => {
  const { page, colleague } = await aManualPage(cast);
  return {
    path: `/manual/edit/${page.slug}`,
    mine: { body: MINE, applies_to: '2.x' },
    colleague,
    stored: () => cast.me.call('doc_detail', page),
    both: { title: 'Theirs', body: expect.stringContaining(BOTH), applies_to: '2.x' },
  };
};

const knowledgeDocument: Telling = async ({ site, me }) => {
  const team = await aTeam(site, { owner: me });
  await team.write('a.md', TEXT);
  return {
    path: `/orgs/${team.org}/edit/a.md`,
    mine: { content: MINE },
    colleague: () => team.write('a.md', THEIRS),
    stored: () => team.call('document_read', { path: 'a.md' }),
    both: { markdown: BOTH },
  };
};

/** It makes something new, or gives a command. It shows nothing stored that saving it would write back. */
const NEW = null;

/** One entry for each form with fields, in the order of the file. A form that serves several pages has a list. */
export const FORMS: Record<string, (Telling | Telling[] | typeof NEW)[]> = {
  'lib/documents/Editor': [[manualPage, knowledgeDocument]],
  'lib/forum/thread/CommentForm': [
    async (cast) => {
      const { post_id } = await aPost(cast);
      const { id: comment_id } = await cast.me.call('comment_create', { post_id, body: TEXT });
      return {
        path: `/posts/${post_id}?edit=${comment_id}`,
        form: ':has(#edited-body)',
        mine: { body: MINE },
        colleague: () => cast.me.call('comment_update', { comment_id, body: THEIRS }),
        stored: () => cast.me.call('comment_detail', { comment_id }),
        both: { body: BOTH },
      };
    },
  ],
  'lib/forum/thread/TriageForm': [
    async (cast) => {
      const { post_id, moderate, stored } = await aPost(cast);
      return {
        path: `/posts/${post_id}`,
        mine: { assignee: cast.me.username },
        colleague: moderate({ priority: 'high', triaged: true }),
        stored,
        both: { assignee: { id: cast.me.id }, priority: 'high', triaged: true },
      };
    },
  ],
  'lib/knowledge/review/Decision': [
    async ({ site, me }) => {
      const team = await aTeam(site, { owner: me });
      const gap = '\n1\n2\n3\n4\n5\n6\n7\n';
      await team.write('a.md', `First${gap}Last\n`);
      const writer = await team.join('writer');
      const edit = { org: team.org, path: 'a.md', content: `First, taken${gap}Last, left out\n` };
      const { proposal_id } = await writer.call('document_write', edit);
      return {
        path: `/orgs/${team.org}/reviews/${proposal_id}`,
        mine: { 'hunks=1': false, note: 'Only the first' },
        colleague: () => writer.call('proposal_discuss', { org: team.org, proposal_id, body: 'Any news?' }),
        stored: () => team.call('document_read', { path: 'a.md' }),
        both: { markdown: `First, taken${gap}Last\n` },
        once: true,
      };
    },
  ],
  'lib/staff/triage/Desk': [
    async (cast) => {
      const { post_id, moderate, stored } = await aPost(cast);
      const theirs = {
        title: 'Theirs',
        kind: 'feature',
        status: 'planned',
        priority: 'high',
        milestone: unique(),
      };
      return {
        path: `/triage?post=${post_id}`,
        mine: { reply: 'Thank you.', tags: 'old, mine' },
        colleague: moderate({ ...theirs, assignee: cast.other.username, tags: ['theirs'] }),
        stored,
        both: { ...theirs, assignee: { id: cast.other.id }, tags: ['theirs', 'mine'], comment_count: 1 },
      };
    },
  ],
  'routes/account/+page': [
    async ({ me }) => ({
      path: '/account',
      mine: { bio: 'Mine', name: 'My Name' },
      colleague: () => me.call('account_update', { locale: 'en' }),
      stored: () => me.call('account_detail'),
      both: { bio: 'Mine', name: 'My Name', locale: 'en' },
    }),
  ],
  'routes/account/notifications/+page': [
    async ({ me }) => {
      const [first, second, ...rest] = (await me.call('notification_preferences')).topics.map(
        ({ name }) => name,
      );
      await me.call('notification_set_preferences', { mailed: [first, second] });
      return {
        path: '/account/notifications',
        mine: { [`mailed=${first}`]: false },
        colleague: () =>
          me.call('notification_set_preferences', { mailed: [first, ...rest], digest: 'weekly' }),
        stored: () => me.call('notification_preferences'),
        both: {
          digest: 'weekly',
          topics: [false, false, ...rest.map(() => true)].map((mailed) => ({ mailed })),
        },
      };
    },
  ],
  'routes/admin/links/+page': [
    async ({ other }) => {
      const shop = (url: string) => other.call('site_update', { footer_links: [{ label: 'Shop', url }] });
      await shop('/old');
      return {
        path: '/admin/links',
        form: ':has([value=footer_links])',
        mine: { label_0: 'Mine' },
        colleague: () => shop('/theirs'),
        stored: () => other.call('site_settings'),
        both: { footer_links: [{ label: 'Mine', url: '/theirs' }] },
      };
    },
  ],
  'routes/admin/pages/+page': [
    async ({ other }) => {
      const write = (body: string) => other.call('site_page_save', { name: 'imprint', body });
      await write(TEXT);
      return {
        path: '/admin/pages?name=imprint',
        mine: { body: MINE },
        colleague: () => write(THEIRS),
        stored: () => other.call('site_page', { name: 'imprint' }),
        both: { body: BOTH },
      };
    },
  ],
  'routes/admin/members/+page': [
    async ({ site, me }) => {
      const { id: user_id, username } = await site.member();
      return {
        path: `/admin/members?query=${username}`,
        mine: { role: 'moderator' },
        stored: () => me.call('member_record', { user_id }),
        both: { role: 'moderator' },
      };
    },
  ],
  'routes/admin/forms/[space]/[kind]/+page': [
    async ({ other }) => {
      const save = (label) =>
        other.call('form_save', {
          space: 'general',
          kind: 'question',
          fields: [{ id: 'a', type: 'short', label }],
        });
      await save('Version');
      return {
        path: '/admin/forms/general/question',
        form: ':has([name=id])',
        mine: { description: 'Mine' },
        colleague: () => save('Theirs'),
        stored: () => other.call('form_list'),
        both: { items: [{ fields: [{ label: 'Theirs', description: 'Mine' }] }] },
      };
    },
    NEW,
    NEW,
  ],
  'routes/admin/site/+page': [
    siteSettings({ name: 'Mine' }, { description: 'Theirs' }),
    async ({ other }) => ({
      path: '/admin/site',
      mine: { 'parts=roadmap': false },
      colleague: () => other.call('site_update', { parts: ['roadmap', 'manual', 'knowledge'] }),
      stored: () => other.call('site_settings'),
      both: { parts: ['manual', 'knowledge'] },
    }),
    siteSettings({ hold_first_posts: true }, { members_only: true, registration: 'closed' }),
    async ({ other }) => ({
      path: '/admin/site',
      mine: { 'file_kinds=dump': false },
      colleague: () => other.call('site_update', { file_kinds: ['image', 'text', 'dump'] }),
      stored: () => other.call('site_settings'),
      both: { file_kinds: ['image', 'text'] },
    }),
  ],
  'routes/admin/tags/+page': [
    NEW,
    async ({ other }) => {
      const name = unique('tag');
      await other.call('tag_describe', { name });
      return {
        path: '/admin/tags',
        form: `:has([name=name][value=${name}])`,
        mine: { colour: 'green' },
        colleague: () => other.call('tag_describe', { name, description: 'Theirs', reserved: true }),
        stored: async () => (await other.call('tag_list')).items.find((tag) => tag.name === name),
        both: { colour: 'green', description: 'Theirs', reserved: true },
      };
    },
    NEW,
  ],
  'routes/admin/webhooks/[id=integer]/+page': [
    async ({ other }) => {
      const { url } = await startReceiver();
      const { id } = await other.call('webhook_create', { url, events: ['post.created'] });
      const theirs = { active: false, tags: ['theirs'] };
      return {
        path: `/admin/webhooks/${id}`,
        mine: { 'kinds=bug': true },
        colleague: () => other.call('webhook_update', { webhook_id: id, kinds: ['question'], ...theirs }),
        stored: async () => (await other.call('webhook_list')).items.at(-1),
        both: { kinds: ['question', 'bug'], ...theirs },
      };
    },
  ],
  'routes/manual/manuals/+page': [
    async ({ other }) => {
      const manual = unique();
      await other.call('manual_create', { key: manual, title: 'Cloud' });
      return {
        path: '/manual/manuals',
        form: `[action="?/update"]:has([name=manual][value="${manual}"])`,
        mine: { title: 'Cloud guide' },
        colleague: () => other.call('manual_update', { manual, current_release: 'v2' }),
        stored: async () => (await other.call('manual_list')).items.find(({ key }) => key === manual),
        both: { title: 'Cloud guide', current_release: 'v2' },
      };
    },
    NEW,
    NEW,
  ],
  'routes/manual/suggest/[...slug]/+page': [
    async (cast) => {
      const { page, colleague } = await aManualPage(cast);
      return {
        path: `/manual/suggest/${page.slug}`,
        mine: { body: MINE },
        colleague,
        async stored() {
          const { items } = await cast.me.call('proposal_list', { org: 'manual' });
          const { proposal_id } = items[0];
          const { changes } = await cast.me.call('proposal_view', { org: 'manual', proposal_id });
          const lines = changes.flatMap(({ lines }) => lines);
          return { count: items.length, added: lines.filter(({ kind }) => kind === 'added') };
        },
        both: { count: 1, added: [{ text: 'First, mine\n' }] },
      };
    },
  ],
  'routes/admin/groups/[slug]/+page': [
    NEW,
    async ({ other }) => {
      const slug = unique();
      await other.call('group_create', { slug, name: 'Testers', domains: ['old.example.com'] });
      return {
        path: `/admin/groups/${slug}`,
        mine: { domains: 'mine.example.com' },
        colleague: () =>
          other.call('group_update', { slug, name: 'Theirs', domains: ['theirs.example.com'] }),
        stored: async () => (await other.call('group_list')).items.find((group) => group.slug === slug),
        both: { name: 'Theirs', domains: ['theirs.example.com', 'mine.example.com'] },
      };
    },
  ],
  'routes/admin/spaces/edit/[slug]/+page': [
    async ({ other }) => {
      const slug = unique();
      await other.call('space_create', { slug, name: 'Beta' });
      return {
        path: `/admin/spaces/edit/${slug}`,
        mine: { description: 'Mine', name_zh: '内测' },
        colleague: () => other.call('space_update', { slug, readers: ['staff'], tracking: false }),
        stored: () => other.call('space_detail', { slug }),
        both: {
          description: 'Mine',
          translations: { zh: { name: '内测' } },
          readers: ['staff'],
          tracking: false,
        },
      };
    },
    NEW,
  ],
  'routes/milestones/[name]/Tools': [
    NEW,
    async ({ other }) => {
      const name = unique();
      await other.call('milestone_create', { name });
      return {
        path: `/milestones/${name}`,
        mine: { due_on: '2030-01-31' },
        colleague: () => other.call('milestone_update', { name, description: 'Their notes' }),
        stored: () => other.call('milestone_detail', { name }),
        both: { due_on: '2030-01-31', description: 'Their notes' },
      };
    },
  ],
  'routes/orgs/[org]/collections/[slug]/settings/+page': [
    async ({ site, me }) => {
      const team = await aTeam(site, { owner: me });
      const slug = await team.collection('Runbooks');
      const theirs = { name: 'Theirs', description: 'Theirs too' };
      return {
        path: `/orgs/${team.org}/collections/${slug}/settings`,
        mine: { core_budget: '1.5' },
        colleague: () => team.call('collection_update', { slug, ...theirs }),
        stored: () => team.call('collection_stats', { collection: slug }),
        both: { core_budget: 1536, ...theirs },
      };
    },
  ],
  'routes/orgs/[org]/people/+page': [
    async ({ site, me, other }) => {
      const team = await aTeam(site, { owner: me });
      await team.join('reader', ['public', 'confidential'], other);
      return {
        path: `/orgs/${team.org}/people`,
        form: `:has([name=user_id][value="${other.id}"])`,
        mine: { 'role=writer': true },
        colleague: () =>
          team.call('organization_member_update', { user_id: other.id, classifications: ['public'] }),
        stored: async () =>
          (await team.call('organization_member_list')).items.find(({ user_id }) => user_id === other.id),
        both: { role: 'writer', classifications: ['public'] },
      };
    },
    NEW,
  ],
  'routes/orgs/[org]/settings/+page': [
    async ({ site, me }) => {
      const team = await aTeam(site, { owner: me });
      return {
        path: `/orgs/${team.org}/settings`,
        mine: { name: 'Mine' },
        stored: () => team.call('organization_detail'),
        both: { name: 'Mine' },
      };
    },
    NEW,
  ],
  'routes/posts/[id=integer]/(tools)/moderate/+page': [
    async (cast) => {
      const { post_id, moderate, stored } = await aPost(cast);
      return {
        path: `/posts/${post_id}/moderate`,
        mine: { title: 'Mine', tags: '' },
        colleague: moderate({ kind: 'question', tags: ['old', 'theirs'] }),
        stored,
        both: { title: 'Mine', kind: 'question', tags: ['theirs'] },
      };
    },
    NEW,
  ],
  'routes/posts/[id=integer]/edit/+page': [
    async (cast) => {
      const { post_id, stored } = await aPost(cast);
      const theirs = { title: 'Theirs', kind: 'question', tags: ['theirs'] };
      return {
        path: `/posts/${post_id}/edit`,
        mine: { body: MINE },
        colleague: () => cast.me.call('post_update', { post_id, ...theirs, body: THEIRS }),
        stored,
        both: { ...theirs, body: BOTH },
      };
    },
  ],
  'routes/triage/replies/+page': [
    async ({ other }) => {
      const { id: reply_id } = await other.call('saved_reply_save', { name: 'Thanks', body: TEXT });
      return {
        path: '/triage/replies',
        form: ':has([name=reply_id])',
        mine: { body: MINE },
        colleague: () => other.call('saved_reply_save', { reply_id, name: 'Theirs', body: THEIRS }),
        stored: async () => (await other.call('saved_reply_list')).items[0],
        both: { name: 'Theirs', body: BOTH },
      };
    },
    NEW,
  ],

  'lib/forum/board/BulkChange': [NEW],
  'lib/forum/thread/NoteForm': [NEW],
  'lib/knowledge/orgs/AddDocuments': [NEW],
  'lib/knowledge/review/Discussion': [NEW],
  'lib/shell/Footer': [NEW],
  'lib/shell/MemberMenu': [NEW],
  'lib/staff/triage/SetAside': [NEW],
  'lib/search/Feedback': [NEW],
  'routes/embed/+page': [NEW],
  'routes/admin/help/+page': [
    async ({ other }) => ({
      path: '/admin/help',
      mine: { help_origins: 'https://mine.example.com' },
      colleague: () => other.call('site_update', { public_mcp: false }),
      stored: () => other.call('site_settings'),
      both: { help_origins: ['https://mine.example.com'], public_mcp: false },
    }),
  ],
  'lib/staff/triage/Suggestions': [NEW],
  'routes/account/Clients': [NEW],
  'routes/account/Picture': [NEW],
  'routes/account/TokenForm': [NEW],
  'routes/account/Tokens': [NEW],
  'routes/account/data/+page': [NEW],
  'routes/account/notifications/Watching': [NEW],
  'lib/forum/polls/Poll': [NEW],
  'routes/account/security/+page': [NEW, NEW],
  'routes/account/two-step/+page': [NEW, NEW, NEW],
  'routes/admin/groups/+page': [NEW],
  'routes/admin/invitations/+page': [NEW],
  'routes/admin/site/Logos': [NEW],
  'routes/admin/spaces/+page': [NEW],
  'routes/admin/mail/+page': [
    async ({ me }) => {
      const address = `${unique()}@example.com`;
      return {
        path: '/admin/mail',
        form: ':has([name=slug][value=general])',
        mine: { address },
        stored: async () => (await me.call('mail_status')).spaces.find(({ slug }) => slug === 'general'),
        both: { address },
      };
    },
  ],
  'routes/admin/webhooks/+page': [NEW],
  'routes/forgot-password/+page': [NEW],
  'routes/login/+page': [NEW],
  'routes/login/two-step/+page': [NEW],
  'routes/manual/edit/[...slug]/+page': [NEW],
  'routes/milestones/+page': [NEW],
  'routes/moderation/+page': [NEW],
  'routes/moderation/held/+page': [NEW],
  'routes/moderation/members/[id=integer]/+page': [NEW, NEW],
  'routes/new/+page': [NEW],
  'routes/notifications/unsubscribe/+page': [NEW],
  'routes/oauth/consent/[request]/+page': [NEW],
  'routes/orgs/+page': [NEW],
  'routes/orgs/[org]/collections/+page': [NEW],
  'routes/orgs/[org]/collections/[slug]/connect/+page': [NEW],
  'routes/orgs/[org]/edit/[...path]/+page': [NEW],
  'routes/orgs/[org]/imports/+page': [NEW, NEW],
  'routes/orgs/[org]/tokens/+page': [NEW],
  'routes/orgs/[org]/upload/+page': [NEW],
  'routes/orgs/join/[token]/+page': [NEW],
  'routes/posts/[id=integer]/(tools)/delete/+page': [NEW],
  'routes/posts/[id=integer]/(tools)/hide/+page': [NEW],
  'routes/posts/[id=integer]/(tools)/moderate/Move': [NEW],
  'routes/posts/[id=integer]/(tools)/moderate/Participants': [NEW],
  'routes/posts/[id=integer]/(tools)/report/+page': [NEW],
  'routes/register/+page': [NEW],
  'routes/register/outside/+page': [NEW],
  'routes/reset-password/+page': [NEW],
  'routes/undo/[id=integer]/+page': [NEW],
  'routes/verify-email/+page': [NEW],
};
