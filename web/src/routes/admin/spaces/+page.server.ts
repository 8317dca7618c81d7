import { redirect } from '@sveltejs/kit';
import { submit } from '$lib/server/page';
import type { Actions } from './$types';

export const actions: Actions = {
  default: (event) =>
    submit(event, async ({ call, form }) => {
      const { slug } = await call('space_create', {
        slug: form.text('slug'),
        name: form.text('name'),
        readers: form.list('readers'),
        tracking: form.checked('tracking'),
        ...form.pick('parent'),
      });
      redirect(303, `/admin/spaces/edit/${encodeURIComponent(slug)}`);
    }),
};
