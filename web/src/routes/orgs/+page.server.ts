import { redirect } from '@sveltejs/kit';
import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['orgs'], async ({ call, query }) => ({
    organizations: await call('organization_list', query.pick('cursor')),
    invitations: await call('organization_invitations_received', {}),
  }));

export const actions: Actions = {
  create: (event) =>
    submit(event, async ({ call, form }) => {
      const { slug } = await call('organization_create', { name: form.text('name') });
      redirect(303, `/orgs/${slug}/documents`);
    }),
  accept: (event) =>
    submit(event, async ({ call, form }) => {
      const { slug } = await call('organization_invitation_accept', form.pick('id'));
      redirect(303, `/orgs/${slug}/documents`);
    }),
  decline: (event) =>
    submit(event, async ({ call, form }) => {
      await call('organization_invitation_decline', form.pick('id'));
      return { notice: 'orgs:declined' };
    }),
};
