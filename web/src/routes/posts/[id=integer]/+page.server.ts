import { redirect } from '@sveltejs/kit';
import type { Thread } from '$backend/features/forum/threads/index';
import { commentLink } from '$lib/forum/posts/links';
import { postToolActions } from '$lib/server/moderation';
import type { PageRequest } from '$lib/server/bridge';
import { edit } from '$lib/server/changes';
import { loadPage, submit, type PageTools } from '$lib/server/page';
import { pollActions } from '$lib/server/polls';
import { askAboutSecrets, support } from '$lib/server/posts';
import { changedFields } from '$lib/server/triage';
import { spacesFor } from '$lib/server/spaces';
import type { Actions, PageServerLoad, RouteParams } from './$types';

async function markRead({ call }: PageTools, { post, comments, last_read_id }: Thread): Promise<void> {
  const comment_id = comments.at(-1)?.id;
  if (last_read_id === null || last_read_id < (comment_id ?? 0))
    await call('post_mark_read', { post_id: post.id, comment_id });
}

export const csr = false;

export const load = (async (event: PageRequest<RouteParams>) => {
  const post_id = event.params.id;
  const data = await loadPage(
    event,
    ['thread', 'fields', 'workflows', 'attachments', 'post-tools'],
    async (tools) => {
      const { call, query, viewer } = tools;
      const [thread, own, choices, spaces] = await Promise.all([
        call('thread_view', { post_id, ...query.pick('comment', 'after', 'before', 'last') }),
        viewer && Promise.all([call('attachment_list', { post_id }), call('post_following', { post_id })]),
        viewer && viewer.role !== 'member' ? call('moderation_choices', {}) : null,
        spacesFor(call),
      ]);
      if (viewer) await markRead(tools, thread);
      // A page that follows the thread keeps its line above what was new when it opened.
      const lineAfter = event.platform?.req.headers['x-stoa-live'];
      if (lineAfter) thread.last_read_id = Number(lineAfter);
      return {
        thread,
        spaces,
        offered: thread.post.tags.length > 0 ? (await call('tag_list', {})).items : [],
        workflow:
          thread.post.kind === 'workflow' ? (await call('workflow_share_view', { post_id })).workflow : null,
        choices,
        member: own && { attachments: own[0].items, following: own[1].following },
      };
    },
  );
  const islandWords = [
    ...([data.thread.post, ...data.thread.comments].some(({ polls }) => polls) ? ['polls'] : []),
    ...(data.choices ? ['staff-tools', 'fields'] : []),
    ...(data.member ? ['thread', 'composer'] : []),
  ];
  return loadPage(event, islandWords, () => ({ ...data, islandWords }));
}) satisfies PageServerLoad;

export const actions: Actions = {
  ...postToolActions,
  ...pollActions,
  support,
  triage: (event) =>
    edit(event, async (tools) => {
      const post = await tools.call('post_detail', { post_id: event.params.id });
      await tools.call('post_moderate', { post_id: post.id, ...changedFields(tools, post) });
      return { notice: 'site:saved' };
    }),
  note: (event) =>
    submit(event, async ({ call, form }) => {
      await call('note_create', { post_id: event.params.id, body: form.text('body') });
      return { notice: 'staff-tools:noted' };
    }),
  deleteNote: (event) =>
    submit(event, async ({ call, form }) => {
      await call('note_delete', form.pick('note_id'));
    }),
  react: (event) =>
    submit(event, async ({ call, form }) => {
      await call('post_set_reaction', { post_id: event.params.id, ...form.pick('reaction', 'active') });
    }),
  like: (event) =>
    submit(event, async ({ call, form }) => {
      await call('comment_set_like', form.pick('comment_id', 'liked'));
    }),
  accept: (event) =>
    submit(event, async ({ call, form }) => {
      await call('post_accept_answer', {
        post_id: event.params.id,
        comment_id: form.optionalNumber('comment_id') ?? null,
      });
    }),
  comment: (event) =>
    submit(event, async (tools) => {
      const { call, form } = tools;
      await askAboutSecrets(tools);
      const saved = await call('comment_create', {
        post_id: event.params.id,
        ...form.pick('body', 'parent_id'),
        idempotency_key: form.attemptKey('body', 'parent_id'),
      });
      redirect(303, commentLink(saved.post_id, saved.id));
    }),
  editComment: (event) =>
    edit(event, async (tools) => {
      const { call, changes, form } = tools;
      await askAboutSecrets(tools);
      const { id, post_id, body, version } = await call('comment_detail', form.pick('comment_id'));
      await call('comment_update', { comment_id: id, body, ...changes({ body }), base_version: version });
      redirect(303, commentLink(post_id, id));
    }),
};
