import { error, redirect } from '@sveltejs/kit';
import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, [], async ({ translate }) =>
    (await event.parent()).organization.manages ? {} : error(403, translate('organizations:needs_manage')),
  );

export const actions: Actions = {
  save: (event) =>
    submit(event, async ({ call, form }) => {
      await call('collection_update', {
        ...event.params,
        name: form.text('name'),
        description: form.text('description'),
        core_budget: Math.round(1024 * form.number('core_budget')),
      });
      return { notice: 'site:saved' };
    }),
  delete: (event) =>
    submit(event, async ({ call }) => {
      await call('collection_delete', event.params);
      redirect(303, `/orgs/${event.params.org}/collections`);
    }),
};
