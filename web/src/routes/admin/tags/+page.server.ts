import { edit } from '$lib/server/changes';
import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, [], async ({ call, choices, query }) => ({
    colours: choices('tag_describe', 'colour'),
    tags: await call('tag_usage_list', { ...query.pick('cursor'), limit: 50 }),
  }));

const saved = { notice: 'site:saved' };

export const actions: Actions = {
  describe: (event) =>
    edit(event, async ({ call, changes, form }) => {
      const name = form.text('name').trim().toLowerCase();
      const offered = (await call('tag_list', {})).items.find((tag) => tag.name === name);
      const { description = '', colour = 'gray', reserved = false } = offered ?? {};
      await call('tag_describe', { name, description, ...changes({ description, colour, reserved }) });
      return saved;
    }),
  rename: (event) =>
    submit(event, async ({ call, form }) => {
      await call('tag_rename', form.pick('name', 'new_name'));
      return saved;
    }),
  remove: (event) =>
    submit(event, async ({ call, form }) => {
      await call('tag_remove', form.pick('name'));
      return { notice: 'admin:tags.removed' };
    }),
};
