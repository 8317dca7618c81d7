import { redirect } from '@sveltejs/kit';
import { memberFilters } from '$lib/server/moderation';
import { edit } from '$lib/server/changes';
import { loadPage } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['moderation'], async ({ call, choices, query }) => ({
    roles: choices('member_set_role', 'role'),
    members: await call('member_list', memberFilters(query)),
  }));

export const actions: Actions = {
  default: (event) =>
    edit(event, async ({ call, changes, form, viewer }) => {
      const member = await call('member_record', form.pick('user_id'));
      const { role } = changes({ role: member.role });
      if (role) await call('member_set_role', { user_id: member.id, role });
      if (role && role !== 'admin' && member.id === viewer?.id) redirect(303, '/');
      return { notice: 'site:saved' };
    }),
};
