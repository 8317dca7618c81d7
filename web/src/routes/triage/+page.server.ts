import { randomUUID } from 'node:crypto';
import { redirect } from '@sveltejs/kit';
import { postNumberIn } from '$lib/forum/posts/links';
import { loadPage, localPath, submit } from '$lib/server/page';
import { changed, changedFields, suggestionActions } from '$lib/server/triage';
import { setAside } from './set-aside';
import type { Actions, PageServerLoad } from './$types';

const SUGGESTIONS_SHOWN = 2;

export const load: PageServerLoad = (event) =>
  loadPage(event, [], async ({ call, query }) => {
    const post_id = query.optional('post');
    const filters = { ...query.pick('kind', 'tag'), needs_info: query.checked('needs_info') };
    const { current } = await call('triage_view', { ...filters, post_id });
    return {
      filters,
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
    submit(event, async ({ call, form }) => {
      const [had, tags] = [
        form.commaList('was_tags'),
        [...form.commaList('tags'), ...form.list('suggested')],
      ];
      const duplicate_of = postNumberIn(form.text('duplicate_of')) || form.optional('original');
      const kept = new Set(tags.map((tag) => tag.toLowerCase()));
      const asks = form.checked('ask');
      await call('triage_decide', {
        post_id: form.number('post_id'),
        title: changed(form, 'title'),
        kind: changed(form, 'kind'),
        status: duplicate_of ? undefined : changed(form, 'status'),
        ...changedFields(form),
        add_tags: [...new Set(tags)].filter((tag) => !had.includes(tag)),
        remove_tags: had.filter((tag) => !kept.has(tag)),
        duplicate_of,
        needs_info: asks || undefined,
        // A post that waits for its author comes back to the inbox with the answer.
        triaged: !asks,
        reply: form.text('reply').trim() ? form.text('reply') : form.optional('saved'),
        idempotency_key: form.attemptKey('reply', 'saved'),
      });
      redirect(303, localPath(form.text('next'), '/triage'));
    }),
};
