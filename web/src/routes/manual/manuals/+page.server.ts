import { edit } from '$lib/server/changes';
import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['docs', 'docs-editor'], ({ call }) => call('manual_list', {}));

const saved = { notice: 'site:saved' };

export const actions: Actions = {
  create: (event) =>
    submit(event, async ({ call, form }) => {
      await call('manual_create', {
        key: form.text('key'),
        title: form.text('title'),
        ...form.pick('space'),
      });
      return saved;
    }),
  update: (event) =>
    edit(event, async ({ call, changes, form }) => {
      const manual = form.text('manual');
      const now = (await call('manual_list', {})).items.find(({ key }) => key === manual);
      const stored = {
        title: now?.title,
        space: now?.space ?? 'none',
        current_release: now?.current_release,
      };
      await call('manual_update', { manual, ...(now && changes(stored)) });
      return saved;
    }),
  freeze: (event) =>
    submit(event, async ({ call, form }) => {
      await call('manual_release_freeze', { manual: form.text('manual'), name: form.text('name') });
      return saved;
    }),
  removeRelease: (event) =>
    submit(event, async ({ call, form }) => {
      await call('manual_release_delete', { manual: form.text('manual'), release: form.text('release') });
      return { notice: 'docs-editor:manuals.deleted' };
    }),
  remove: (event) =>
    submit(event, async ({ call, form }) => {
      await call('manual_delete', { manual: form.text('manual') });
      return { notice: 'docs-editor:manuals.deleted' };
    }),
};
