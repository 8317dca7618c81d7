import { loadPage } from '$lib/server/page';
import type { LayoutServerLoad } from './$types';

export const load: LayoutServerLoad = (event) =>
  loadPage(event, ['triage', 'fields'], async ({ call }) => ({ counts: await call('triage_counts', {}) }));
