import { redirect } from '@sveltejs/kit';
import type { PageServerLoad } from './$types';

// Discourse's address of a tag. Nothing is looked up, so it does not tell which tags exist.
export const load: PageServerLoad = ({ params }) =>
  redirect(301, `/?${new URLSearchParams({ tag: params.name })}`);
