import { redirect, type RequestEvent } from '@sveltejs/kit';
import { loadPage, submit } from '$lib/server/page';
import { spacesFor } from '$lib/server/spaces';
import type { Actions, PageServerLoad } from './$types';

// From the cookie, never from the address: a link to this page must not let one person answer another's request.
const requestOf = ({ cookies }: RequestEvent): string | undefined => cookies.get('stoa_consent');

export const load: PageServerLoad = (event) =>
  loadPage(event, ['consent', 'connect', 'orgs'], async ({ call, choices }) => ({
    ...(await call('consent_detail', { request: requestOf(event) })),
    spaces: await spacesFor(call),
    modes: choices('consent_give', 'mode'),
  }));

export const actions: Actions = {
  allow: (event) =>
    submit(event, async ({ call, form }) => {
      const [org, collection] = form.text('target').split('/');
      const classifications = org ? form.list('classifications') : undefined;
      const chosen = { org, collection, scopes: form.list('scopes'), classifications, ...form.pick('mode') };
      redirect(
        303,
        (
          await call('consent_give', {
            request: requestOf(event),
            ...chosen,
            spaces: form.commaList('spaces'),
          })
        ).url,
      );
    }),
  deny: (event) =>
    submit(event, async ({ call }) => {
      redirect(303, (await call('consent_refuse', { request: requestOf(event) })).url);
    }),
};
