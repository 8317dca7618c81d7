import { edit } from '$lib/server/changes';
import { accept, dismiss } from '$lib/server/mail';
import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['mail'], async ({ call, query }) => ({
    status: await call('mail_status', {}),
    mails: await call('mail_list', query.pick('view', 'cursor')),
  }));

export const actions: Actions = {
  accept,
  dismiss,
  test: (event) =>
    submit(event, async ({ call }) => {
      await call('mail_test', {});
      return { notice: 'mail:test_sent' };
    }),
  address: (event) =>
    edit(event, async ({ call, form, changes }) => {
      const slug = form.text('slug');
      const address =
        (await call('mail_status', {})).spaces.find((space) => space.slug === slug)?.address ?? '';
      await call('space_set_address', { slug, address, ...changes({ address }) });
      return { notice: 'site:saved' };
    }),
};
