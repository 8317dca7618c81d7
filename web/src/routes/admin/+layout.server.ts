import { loadPage } from '$lib/server/page';
import type { LayoutServerLoad } from './$types';

export const load: LayoutServerLoad = (event) =>
  loadPage(event, ['admin'], async ({ call }) => ({ settings: await call('site_settings', {}) }));
