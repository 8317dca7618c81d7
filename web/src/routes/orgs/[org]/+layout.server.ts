import { loadPage } from '$lib/server/page';
import type { LayoutServerLoad } from './$types';

export const load: LayoutServerLoad = (event) =>
  loadPage(event, ['orgs'], async ({ call }) => ({
    organization: await call('organization_detail', { org: event.params.org }),
  }));
