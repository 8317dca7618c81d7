import { redirect } from '@sveltejs/kit';
import { edit } from '$lib/server/changes';
import { loadPage } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['review'], async ({ call, query, locale }) => {
    // A visitor is sent to sign in now, rather than after typing.
    await call('me', {});
    return {
      doc: await call('doc_detail', { slug: event.params.slug, locale: query.optional('locale') ?? locale }),
    };
  });

export const actions: Actions = {
  default: (event) =>
    edit(event, async ({ call, changes, form }) => {
      const page = { slug: event.params.slug, ...form.pick('locale') };
      const { title, body, version } = await call('doc_detail', page);
      const edited = { title, body, ...changes({ title, body }), ...form.pick('note') };
      const { proposal_id } = await call('doc_suggest', { ...page, ...edited, base_version: version });
      if (proposal_id === null) return { notice: 'review:unchanged' };
      redirect(303, `/manual/reviews/${proposal_id}`);
    }),
};
