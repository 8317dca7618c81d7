import { editorActions } from '$lib/server/org-actions';
import { loadPage } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['orgs-documents'], ({ query }) => ({ folder: query.text('folder') }));

export const actions: Actions = editorActions;
