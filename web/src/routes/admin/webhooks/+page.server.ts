import { submit } from '$lib/server/page';
import type { Actions } from './$types';

export const actions: Actions = {
  default: (event) =>
    submit(event, async ({ call, form }) => {
      const { secret } = await call('webhook_create', { url: form.text('url'), events: form.list('events') });
      return { secret };
    }),
};
