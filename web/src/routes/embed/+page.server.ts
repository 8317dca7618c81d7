import { error, redirect } from '@sveltejs/kit';
import { giveFeedback } from '$lib/server/feedback';
import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';
import { reportAddress } from './report';

// It loads inside somebody else's product, so it does without SvelteKit's script.
export const csr = false;

const RELEASES = 2;

export const load: PageServerLoad = (event) =>
  loadPage(event, ['help', 'answers'], async ({ call, site }) => {
    if (site.help_origins.length === 0) error(404);
    if (!site.parts.includes('roadmap')) return { releases: [] };
    return { releases: (await call('changelog_list', {})).items.slice(0, RELEASES) };
  });

export const actions: Actions = {
  ask: (event) =>
    submit(event, async ({ call, form }) => {
      const query = form.text('query').replaceAll('\r\n', '\n');
      return { query, ...(await call('answer_list', { query, submitted: true })) };
    }),
  report: (event) =>
    submit(event, async ({ form }) => {
      const question = form.text('query').replaceAll('\r\n', '\n');
      redirect(
        303,
        reportAddress(event.url.searchParams.get('report') ?? '', question, form.optional('kind')),
      );
    }),
  feedback: giveFeedback,
};
