import { randomUUID } from 'node:crypto';
import { redirect } from '@sveltejs/kit';
import { postNumberIn } from '$lib/forum/posts/links';
import { edit } from '$lib/server/changes';
import { loadPage, localPath } from '$lib/server/page';
import { changedFields, suggestionActions } from '$lib/server/triage';
import { spacesFor } from '$lib/server/spaces';
import { setAside } from './set-aside';
import type { Actions, PageServerLoad } from './$types';

const SUGGESTIONS_SHOWN = 2;

export const load: PageServerLoad = (event) =>
  loadPage(event, [], async ({ call, query }) => {
    const post_id = query.optional('post');
    const filters = { ...query.pick('kind', 'tag', 'space'), needs_info: query.checked('needs_info') };
    const { current } = await call('triage_view', { ...filters, post_id });
    return {
      filters,
      spaces: await spacesFor(call),
      current: current && { ...current, thread: await call('thread_view', { post_id: current.post_id }) },
      suggestions: post_id ? [] : (await call('triage_suggestion_list', { limit: SUGGESTIONS_SHOWN })).items,
      choices: await call('moderation_choices', {}),
      tags: (await call('tag_list', { recent: true })).items,
      done: query.optionalNumber('done'),
      attempt: randomUUID(),
    };
  });

export const actions: Actions = {
  ...suggestionActions,
  setAside,
  decide: (event) =>
    edit(event, async (tools) => {
      const { call, changes, form } = tools;
      const post = await call('post_detail', form.pick('post_id'));
      const changed = changes({ title: post.title, kind: post.kind, status: post.status });
      const { added, removed } = form.listChange('tags');
      const tags = [...added, ...form.list('suggested')];
      const duplicate_of = postNumberIn(form.text('duplicate_of')) || form.optional('original');
      const kept = new Set(tags.map((tag) => tag.toLowerCase()));
      const asks = form.checked('ask');
      await call('triage_decide', {
        post_id: post.id,
        ...changed,
        status: duplicate_of ? undefined : changed.status,
        ...changedFields(tools, post),
        add_tags: [...new Set(tags)],
        remove_tags: removed.filter((tag) => !kept.has(tag)),
        duplicate_of,
        ...changes({ space: post.space }),
        publish: form.checked('publish'),
        needs_info: asks || undefined,
        // A post that waits for its author comes back to the inbox with the answer.
        triaged: !asks,
        reply: form.text('reply').trim() ? form.text('reply') : form.optional('saved'),
        idempotency_key: form.attemptKey('reply', 'saved'),
      });
      redirect(303, localPath(form.text('next'), '/triage'));
    }),
};
