import { error, redirect } from '@sveltejs/kit';
import { edit } from '$lib/server/changes';
import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, [], async ({ translate }) => {
    const { storage } = (await event.parent()).organization;
    return { storage: storage ?? error(403, translate('organizations:needs_manage')) };
  });

export const actions: Actions = {
  rename: (event) =>
    edit(event, async ({ call, changes }) => {
      const { name } = await call('organization_detail', event.params);
      await call('organization_update', { ...event.params, name, ...changes({ name }) });
      return { notice: 'site:saved' };
    }),
  delete: (event) =>
    submit(event, async ({ call, form }) => {
      await call('organization_delete', { ...event.params, confirm: form.text('confirm') });
      redirect(303, '/orgs');
    }),
};
