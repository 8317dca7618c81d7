import { redirect } from '@sveltejs/kit';
import { milestoneLink } from '$lib/forum/posts/links';
import { edit } from '$lib/server/changes';
import { loadPage, submit } from '$lib/server/page';
import { support } from '$lib/server/posts';
import { spacesFor } from '$lib/server/spaces';
import type { Actions, PageServerLoad } from './$types';

const STATUSES = { open: 'open,planned,in_progress', resolved: 'resolved', dropped: 'declined,duplicate' };

export const load: PageServerLoad = (event) =>
  loadPage(event, ['milestones', 'board'], async ({ call, query }) => {
    const milestone = await call('milestone_detail', { name: event.params.name });
    const asked = (['open', 'resolved', 'dropped'] as const).find((name) => name === query.text('show'));
    const show = asked ?? (milestone.released_at || !milestone.open_count ? 'resolved' : 'open');
    const filters = { milestone: milestone.name, statuses: STATUSES[show], sort: 'top' };
    return {
      milestone,
      show,
      filters,
      spaces: await spacesFor(call),
      posts: await call('board_view', { ...filters, ...query.pick('cursor') }),
      offered: (await call('tag_list', {})).items,
    };
  });

export const actions: Actions = {
  support,
  update: (event) =>
    edit(event, async ({ call, changes, form }) => {
      const { name: new_name, due_on, description, space } = await call('milestone_detail', event.params);
      const changed = changes({ new_name, due_on, description, space });
      const { name } = await call('milestone_update', {
        ...event.params,
        ...changed,
        ...form.pick('publish'),
      });
      redirect(303, milestoneLink(name));
    }),
  release: (event) =>
    submit(event, async ({ call, form }) => {
      const notify = form.checked('notify');
      await call('milestone_release', { name: event.params.name, notify, ...form.pick('released_on') });
      return { notice: 'milestones:is_released' };
    }),
  reopen: (event) =>
    submit(event, async ({ call }) => {
      await call('milestone_release', { name: event.params.name, released: false });
      return { notice: 'site:saved' };
    }),
  delete: (event) =>
    submit(event, async ({ call }) => {
      await call('milestone_delete', { name: event.params.name });
      redirect(303, '/milestones');
    }),
};
