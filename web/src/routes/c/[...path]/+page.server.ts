import { redirect } from '@sveltejs/kit';
import { respond } from '$lib/server/page';
import type { PageServerLoad } from './$types';

// Discourse's /c/slug, /c/slug/12 and /c/parent/slug/12, each perhaps with a list such as /l/top.
export const load: PageServerLoad = async (event) => {
  const parts = event.params.path.replace(/\/l\/.*|\/(?:none|all)(?:\/.*)?$/, '').split('/');
  const category = parts.findLast(Boolean) ?? '-';
  redirect(301, (await respond(event, ({ call }) => call('old_category', { category }))).path);
};
