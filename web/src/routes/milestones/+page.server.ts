import { redirect } from '@sveltejs/kit';
import { milestoneLink } from '$lib/forum/posts/links';
import { loadPage, submit } from '$lib/server/page';
import { spacesFor } from '$lib/server/spaces';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['milestones'], async ({ call, query }) => ({
    ...(await call('milestone_list', query.pick('cursor', 'released', 'space'))),
    spaces: await spacesFor(call),
  }));

export const actions: Actions = {
  create: (event) =>
    submit(event, async ({ call, form }) => {
      const { name } = await call('milestone_create', {
        name: form.text('name'),
        ...form.pick('due_on', 'space'),
      });
      redirect(303, milestoneLink(name));
    }),
};
