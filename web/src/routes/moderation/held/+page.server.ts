import { hide, restore } from '$lib/server/moderation';
import { loadPage } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, [], async ({ call, query }) => ({ held: await call('held_list', query.pick('cursor')) }));

export const actions: Actions = { hide, restore };
