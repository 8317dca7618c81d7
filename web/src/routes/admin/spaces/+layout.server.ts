import { loadPage } from '$lib/server/page';
import type { LayoutServerLoad } from './$types';

export const load: LayoutServerLoad = (event) =>
  loadPage(event, ['spaces-admin'], ({ choices }) => ({ colours: choices('space_create', 'colour') }));
