import { redirect } from '@sveltejs/kit';
import { localPath, submit } from '$lib/server/page';
import type { Actions } from './$types';

export const setAside: Actions[string] = (event) =>
  submit(event, async ({ call, form }) => {
    const { posts } = await call('triage_set_aside', form.pick('before', 'aside', 'kind', 'tag', 'space'));
    const next = new URL(localPath(form.text('next'), '/triage'), event.url);
    if (form.text('aside') !== 'false') {
      next.searchParams.set('aside', String(posts));
      next.searchParams.set('before', form.text('before'));
    }
    redirect(303, next.pathname + next.search);
  });
