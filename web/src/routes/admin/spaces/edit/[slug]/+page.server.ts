import { redirect } from '@sveltejs/kit';
import { edit } from '$lib/server/changes';
import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, [], async ({ call }) => ({ space: await call('space_detail', event.params) }));

export const actions: Actions = {
  save: (event) =>
    edit(event, async ({ call, changes, form }) => {
      const space = await call('space_detail', event.params);
      const { slug, colour, position, parent, readers, writers, repliers, kinds, tracking, confidential } =
        space;
      const translations = Object.entries(space.translations ?? {}).map(
        ([locale, { name = '', description = '' }]) => {
          const changed = changes({ [`name_${locale}`]: name, [`description_${locale}`]: description });
          return [
            locale,
            {
              name: changed[`name_${locale}`] ?? name,
              description: changed[`description_${locale}`] ?? description,
            },
          ];
        },
      );
      const saved = await call('space_update', {
        slug,
        ...changes({
          ...space.untranslated,
          new_slug: slug,
          colour,
          position,
          parent,
          tracking,
          confidential,
        }),
        ...changes({ readers, writers, repliers }),
        kinds: JSON.stringify(changes({ kinds }).kinds),
        translations: JSON.stringify(Object.fromEntries(translations)),
        publish: form.checked('publish'),
      });
      if (saved.slug !== event.params.slug)
        redirect(303, `/admin/spaces/edit/${encodeURIComponent(saved.slug)}`);
      return { notice: 'site:saved' };
    }),
  delete: (event) =>
    submit(event, async ({ call, form }) => {
      await call('space_delete', { ...event.params, ...form.pick('move_to', 'publish') });
      redirect(303, '/admin/spaces');
    }),
};
