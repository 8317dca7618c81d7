import { error, redirect } from '@sveltejs/kit';
import { edit } from '$lib/server/changes';
import { loadPage } from '$lib/server/page';
import { changedPoll } from '$lib/server/polls';
import { askAboutSecrets } from '$lib/server/posts';
import { spacesFor } from '$lib/server/spaces';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['polls', 'composer'], async ({ call, translate }) => {
    const { id } = await call('me', {});
    const post = await call('post_detail', { post_id: event.params.id });
    if (post.author?.id !== id) error(403, translate('posts:not_author'));
    const { participants = [] } = post.confidential ? await call('thread_view', { post_id: post.id }) : {};
    return { post, participants, spaces: await spacesFor(call) };
  });

export const actions: Actions = {
  default: (event) =>
    edit(event, async (tools) => {
      const { call, changes } = tools;
      await askAboutSecrets(tools);
      const { id, title, body, kind, tags, version, polls } = await call('post_detail', {
        post_id: event.params.id,
      });
      const [edits, poll] = [changes({ title, body, kind, tags }), changedPoll(tools, polls?.[0])];
      if (poll) await call('poll_save', { post_id: id, ...poll });
      await call('post_update', {
        post_id: id,
        ...edits,
        base_version: version,
      });
      redirect(303, `/posts/${id}`);
    }),
};
