import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['audit', 'fields'], async ({ call }) => ({
    member: await call('member_record', { user_id: event.params.id }),
    log: await call('audit_list', { user_id: event.params.id, limit: 10 }),
    groups: (await call('group_list', {})).items,
  }));

export const actions: Actions = {
  suspend: (event) =>
    submit(event, async ({ call, form }) => {
      await call('member_suspend', { user_id: event.params.id, ...form.pick('days', 'reason') });
    }),
  reinstate: (event) =>
    submit(event, async ({ call }) => {
      await call('member_reinstate', { user_id: event.params.id });
    }),
  clear: (event) =>
    submit(event, async ({ call }) => {
      await call('member_clear_profile', { user_id: event.params.id });
      return { notice: 'site:saved' };
    }),
  sweep: (event) =>
    submit(event, async ({ call, form }) => {
      await call('sweep_create', { user_id: event.params.id, ...form.pick('credential_id', 'reason') });
      return { notice: 'post-tools:hidden' };
    }),
  undo: (event) =>
    submit(event, async ({ call, form }) => {
      const { still_hidden } = await call('sweep_undo', form.pick('sweep_id'));
      return { notice: still_hidden ? 'moderation:undone_in_part' : 'moderation:undone' };
    }),
};
