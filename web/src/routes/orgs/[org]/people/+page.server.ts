import { redirect } from '@sveltejs/kit';
import { edit } from '$lib/server/changes';
import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['orgs-access'], async ({ call, choices, query, viewer }) => {
    const { manages } = (await event.parent()).organization;
    return {
      me: viewer?.id,
      roles: choices('organization_member_update', 'role'),
      people: await call('organization_member_list', { ...event.params, ...query.pick('cursor') }),
      invitations: manages
        ? await call('organization_invitation_list', {
            ...event.params,
            cursor: query.optional('invitations'),
          })
        : null,
    };
  });

export const actions: Actions = {
  invite: (event) =>
    submit(event, async ({ call, form }) => {
      const rank = { ...form.pick('invitee', 'role'), classifications: form.list('classifications') };
      const { url } = await call('organization_invite', { ...event.params, ...rank });
      return { link: url, notice: url ? undefined : 'orgs-access:invitation_sent' };
    }),
  withdraw: (event) =>
    submit(event, async ({ call, form }) => {
      await call('organization_invitation_withdraw', { ...event.params, ...form.pick('id') });
      return { notice: 'orgs-access:withdrawn' };
    }),
  change: (event) =>
    edit(event, async ({ call, changes, form }) => {
      const person = { ...event.params, ...form.pick('user_id') };
      // With nothing to change, it only tells how the person stands.
      const { role, classifications } = await call('organization_member_update', person);
      await call('organization_member_update', { ...person, ...changes({ role, classifications }) });
      return { notice: 'site:saved' };
    }),
  remove: (event) =>
    submit(event, async ({ call, form, viewer }) => {
      await call('organization_member_remove', { ...event.params, ...form.pick('user_id') });
      if (form.number('user_id') === viewer?.id) redirect(303, '/orgs');
      return { notice: 'orgs-access:removed' };
    }),
};
