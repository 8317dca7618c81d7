import { loadPage } from '$lib/server/page';
import type { LayoutServerLoad } from './$types';

export const load: LayoutServerLoad = (event) =>
  loadPage(event, ['moderation', 'post-tools'], async ({ call }) => ({
    waiting: await call('moderation_counts', {}),
  }));
