import { edit } from '$lib/server/changes';
import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, [], ({ call }) => call('saved_reply_list', {}));

export const actions: Actions = {
  save: (event) =>
    edit(event, async ({ call, changes, form }) => {
      const { items } = await call('saved_reply_list', {});
      const now = items.find(({ id }) => id === form.number('reply_id'));
      const reply = now && { name: now.name, body: now.body };
      await call('saved_reply_save', {
        ...form.pick('reply_id', 'name', 'body'),
        ...reply,
        ...(reply && changes(reply)),
      });
      return { notice: 'site:saved' };
    }),
  delete: (event) =>
    submit(event, async ({ call, form }) => {
      await call('saved_reply_delete', form.pick('reply_id'));
      return { notice: 'triage:reply_deleted' };
    }),
};
