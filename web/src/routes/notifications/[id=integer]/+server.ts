import { redirect } from '@sveltejs/kit';
import { respond } from '$lib/server/page';
import type { RequestHandler } from './$types';

const INBOX = '/notifications';

export const GET: RequestHandler = async (event) => {
  // A link in a post must not mark anything as read.
  if (event.request.headers.get('referer')?.split('?')[0] !== event.url.origin + INBOX) redirect(303, INBOX);
  const { url } = await respond(event, ({ call }) =>
    call('notification_read', { notification_id: event.params.id }),
  );
  redirect(303, url.slice(new URL(url).origin.length));
};
