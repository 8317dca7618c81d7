import { edit } from '$lib/server/changes';
import { loadPage } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) => loadPage(event, ['help']);

export const actions: Actions = {
  default: (event) =>
    edit(event, async ({ call, changes }) => {
      const { help_origins, public_mcp } = await call('site_settings', {});
      await call('site_update', changes({ help_origins, public_mcp }));
      return { notice: 'site:saved' };
    }),
};
