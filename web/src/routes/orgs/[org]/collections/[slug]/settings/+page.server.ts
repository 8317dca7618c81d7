import { error, redirect } from '@sveltejs/kit';
import { edit } from '$lib/server/changes';
import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, [], async ({ translate }) =>
    (await event.parent()).organization.manages ? {} : error(403, translate('organizations:needs_manage')),
  );

export const actions: Actions = {
  save: (event) =>
    edit(event, async ({ call, changes }) => {
      const { org, slug } = event.params;
      const { name, description, core_budget } = await call('collection_stats', { org, collection: slug });
      const { core_budget: kib, ...changed } = changes({
        name,
        description,
        core_budget: core_budget / 1024,
      });
      await call('collection_update', {
        org,
        slug,
        ...changed,
        core_budget: kib === undefined ? undefined : Math.round(1024 * Number(kib)),
      });
      return { notice: 'site:saved' };
    }),
  delete: (event) =>
    submit(event, async ({ call }) => {
      await call('collection_delete', event.params);
      redirect(303, `/orgs/${event.params.org}/collections`);
    }),
};
