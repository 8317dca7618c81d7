import { redirect } from '@sveltejs/kit';
import { respond } from '$lib/server/page';
import type { RequestHandler } from './$types';

export const GET: RequestHandler = async (event) => {
  const { url } = await respond(event, ({ call }) =>
    call('notification_read', { notification_id: event.params.id }),
  );
  redirect(303, url.slice(new URL(url).origin.length));
};
