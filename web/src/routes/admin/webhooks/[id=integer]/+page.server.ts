import { error, redirect } from '@sveltejs/kit';
import { edit } from '$lib/server/changes';
import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, [], async ({ call, query }) => ({
    log: await call('webhook_deliveries', { webhook_id: event.params.id, ...query.pick('cursor') }),
  }));

export const actions: Actions = {
  save: (event) =>
    edit(event, async ({ call, changes, form, translate }) => {
      const { items } = await call('webhook_list', {});
      const { id, url, format, locale, events, kinds, tags, spaces, active } =
        items.find(({ id }) => id === Number(event.params.id)) ??
        error(404, translate('admin:webhooks.missing'));
      const changed = changes({ url, format, locale, events, kinds, tags, spaces, active });
      const { secret } = await call('webhook_update', { webhook_id: id, ...changed, ...form.pick('secret') });
      return { notice: 'site:saved', secret };
    }),
  ping: (event) =>
    submit(event, async ({ call }) => {
      await call('webhook_ping', { webhook_id: event.params.id });
      return { notice: 'admin:webhooks.queued' };
    }),
  retry: (event) =>
    submit(event, async ({ call, form }) => {
      await call('webhook_redeliver', form.pick('delivery_id'));
      return { notice: 'admin:webhooks.queued' };
    }),
  rotate: (event) =>
    submit(event, async ({ call }) => ({
      secret: (await call('webhook_rotate', { webhook_id: event.params.id })).secret,
    })),
  delete: (event) =>
    submit(event, async ({ call }) => {
      await call('webhook_delete', { webhook_id: event.params.id });
      redirect(303, '/admin/webhooks');
    }),
};
