import { loadPage } from '$lib/server/page';
import type { PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, [], async ({ call, query }) => ({
    usage: await call('collection_usage', { ...event.params, ...query.pick('days') }),
  }));
