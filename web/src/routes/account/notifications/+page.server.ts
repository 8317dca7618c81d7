import { edit } from '$lib/server/changes';
import { loadPage, submit } from '$lib/server/page';
import { watch } from '$lib/server/watch';
import { spacesFor } from '$lib/server/spaces';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['notifications', 'watch'], async ({ call, choices }) => ({
    preferences: await call('notification_preferences', {}),
    digests: choices('notification_set_preferences', 'digest'),
    spaces: await spacesFor(call),
    watches: (await call('watch_list', {})).items,
  }));

export const actions: Actions = {
  watch,
  resume: (event) => submit(event, ({ call }) => call('notification_resume_mail', {})),
  save: (event) =>
    edit(event, async ({ call, changes }) => {
      const { topics, digest } = await call('notification_preferences', {});
      const mailed: string[] = topics.filter((topic) => topic.mailed).map(({ name }) => name);
      await call('notification_set_preferences', { mailed, ...changes({ mailed, digest }) });
      return { notice: 'site:saved' };
    }),
};
