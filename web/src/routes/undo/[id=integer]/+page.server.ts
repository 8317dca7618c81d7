import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

const HOUR_MS = 3_600_000;

export const load: PageServerLoad = (event) =>
  loadPage(event, ['undo', 'fields'], async ({ call, query }) => {
    const { id } = event.params;
    const hours = query.optionalNumber('hours');
    const since = hours && new Date(Date.now() - hours * HOUR_MS).toJSON();
    return {
      hours,
      since,
      token: await call('undo_view', { id }),
      preview: await call('token_undo', { id, since: since || undefined, dry_run: true }),
    };
  });

export const actions: Actions = {
  undo: (event) =>
    submit(event, async ({ call, form }) => {
      await call('token_undo', { id: event.params.id, ...form.pick('since') });
      return { notice: 'undo:done' };
    }),
  reverse: (event) =>
    submit(event, async ({ call, form }) => {
      const { skipped } = await call('undo_reverse', form.pick('undo_id'));
      return { notice: skipped.length > 0 ? 'undo:reversed_in_part' : 'undo:reversed', left: skipped };
    }),
};
