import { redirect } from '@sveltejs/kit';
import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['orgs'], async ({ call }) => ({
    invitation: await call('organization_invitation_preview', event.params).catch(
      (thrown: { code?: string }) => {
        if (thrown.code !== 'NOT_FOUND') throw thrown;
        return null;
      },
    ),
  }));

export const actions: Actions = {
  default: (event) =>
    submit(event, async ({ call }) => {
      const { slug } = await call('organization_invitation_accept', event.params);
      redirect(303, `/orgs/${slug}/documents`);
    }),
};
