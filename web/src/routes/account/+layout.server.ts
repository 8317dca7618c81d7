import { loadPage } from '$lib/server/page';
import type { LayoutServerLoad } from './$types';

export const load: LayoutServerLoad = (event) =>
  loadPage(event, ['account'], async ({ call }) => ({ account: await call('account_detail', {}) }));
