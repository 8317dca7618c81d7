import { actOn } from '$lib/server/moderation';
import { respond, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

// Sends a visitor to sign in before they write anything.
export const load: PageServerLoad = (event) =>
  respond(event, async ({ call }) => void (await call('me', {})));

export const actions: Actions = {
  default: (event) =>
    submit(event, async (tools) => {
      await actOn(tools, 'report', 'reason', 'details');
      return { reported: true };
    }),
};
