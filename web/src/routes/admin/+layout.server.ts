import { loadPage } from '$lib/server/page';
import { spacesFor } from '$lib/server/spaces';
import type { LayoutServerLoad } from './$types';

export const load: LayoutServerLoad = (event) =>
  loadPage(event, ['admin'], async ({ call }) => ({
    settings: await call('site_settings', {}),
    spaces: await spacesFor(call),
    groups: (await call('group_list', {})).items,
  }));
