import { redirect } from '@sveltejs/kit';
import { actOn } from '$lib/server/moderation';
import { submit } from '$lib/server/page';
import type { Actions } from './$types';

export const actions: Actions = {
  default: (event) =>
    submit(event, async (tools) => {
      await actOn(tools, 'delete');
      redirect(303, `/posts/${event.params.id}`);
    }),
};
