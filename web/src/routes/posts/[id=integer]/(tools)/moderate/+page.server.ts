import { redirect } from '@sveltejs/kit';
import { postNumberIn } from '$lib/forum/posts/links';
import { staffOnly } from '$lib/server/moderation';
import { edit } from '$lib/server/changes';
import { loadPage, submit } from '$lib/server/page';
import { spacesFor } from '$lib/server/spaces';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = async (event) => {
  await staffOnly(event);
  const { post } = await event.parent();
  return loadPage(event, [], async ({ call }) => {
    const mergeable = !post.duplicate_of && !post.deleted;
    const similar = mergeable
      ? (await call('post_similar', { title: post.title, body: post.body })).items
      : [];
    return {
      similar: similar.filter(({ id, hidden }) => id !== post.id && !hidden),
      spaces: await spacesFor(call),
      participants: post.confidential ? (await call('thread_view', { post_id: post.id })).participants : [],
    };
  });
};

export const actions: Actions = {
  classify: (event) =>
    edit(event, async ({ call, changes }) => {
      const { id, title, kind, tags, version } = await call('post_detail', { post_id: event.params.id });
      await call('post_moderate', { post_id: id, ...changes({ title, kind, tags }), base_version: version });
      redirect(303, `/posts/${event.params.id}`);
    }),
  audience: (event) =>
    submit(event, async ({ call, form }) => {
      await call('post_moderate', { post_id: event.params.id, confidential: form.checked('confidential') });
      redirect(303, `/posts/${event.params.id}`);
    }),
  move: (event) =>
    submit(event, async ({ call, form }) => {
      await call('post_moderate', { post_id: event.params.id, ...form.pick('space', 'publish') });
      redirect(303, `/posts/${event.params.id}`);
    }),
  admit: (event) =>
    submit(event, async ({ call, form }) => {
      await call('participant_add', {
        post_id: event.params.id,
        name: form.text('name'),
        ...form.pick('kind'),
      });
      return { notice: 'site:saved' };
    }),
  dismiss: (event) =>
    submit(event, async ({ call, form }) => {
      await call('participant_remove', { post_id: event.params.id, ...form.pick('name', 'kind') });
      return { notice: 'site:saved' };
    }),
  merge: (event) =>
    submit(event, async ({ call, form }) => {
      const original_id = postNumberIn(form.text('original_id'));
      await call('post_merge', { post_id: event.params.id, original_id, publish: form.checked('publish') });
      redirect(303, `/posts/${event.params.id}`);
    }),
  unmerge: (event) =>
    submit(event, async ({ call }) => {
      await call('post_unmerge', { post_id: event.params.id });
      redirect(303, `/posts/${event.params.id}`);
    }),
};
