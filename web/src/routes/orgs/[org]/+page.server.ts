import { redirect } from '@sveltejs/kit';
import type { PageServerLoad } from './$types';

export const load: PageServerLoad = ({ params }) =>
  redirect(303, `/orgs/${encodeURIComponent(params.org)}/documents`);
