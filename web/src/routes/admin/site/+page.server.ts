import { edit } from '$lib/server/changes';
import { respond, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

const saved = { notice: 'site:saved' };

export const load: PageServerLoad = (event) =>
  respond(event, ({ choices }) => ({ modes: choices('site_update', 'registration') }));

export const actions: Actions = {
  look: (event) =>
    edit(event, async ({ call, changes }) => {
      const { name, description, accent } = await call('site_settings', {});
      await call('site_update', changes({ name, description, accent }));
      return saved;
    }),
  entry: (event) =>
    edit(event, async ({ call, changes }) => {
      const { registration, members_only, staff_two_step, hold_first_posts, provider_only } = await call(
        'site_settings',
        {},
      );
      await call(
        'site_update',
        changes({ registration, members_only, staff_two_step, hold_first_posts, provider_only }),
      );
      return saved;
    }),
  files: (event) =>
    edit(event, async ({ call, changes }) => {
      const { file_kinds } = await call('site_settings', {});
      await call('site_update', changes({ file_kinds }));
      return saved;
    }),
  parts: (event) =>
    edit(event, async ({ call, changes }) => {
      const { parts } = await call('site_settings', {});
      await call('site_update', changes({ parts }));
      return saved;
    }),
  logo: (event) =>
    submit(event, async ({ call, form }) => {
      await call('site_logo_upload', form.pick('which'), form.files('file')[0]?.stream());
      return saved;
    }),
  removeLogo: (event) =>
    submit(event, async ({ call, form }) => {
      await call('site_logo_remove', form.pick('which'));
      return saved;
    }),
};
