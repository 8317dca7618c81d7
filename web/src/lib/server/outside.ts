import { redirect, type RequestEvent } from '@sveltejs/kit';
import { submit } from '$lib/server/page';

export const FLOW_COOKIE = 'stoa_outside';

/** The action of a provider's button. The cookie ties the provider's answer to this browser. */
export const leaveForProvider = (event: RequestEvent): ReturnType<typeof submit> =>
  submit(event, async ({ call, form }) => {
    const { url, flow } = await call('outside_start', form.pick('provider', 'next', 'invitation'));
    event.cookies.set(FLOW_COOKIE, flow, {
      path: '/',
      maxAge: 3600,
      secure: event.url.protocol === 'https:',
    });
    redirect(303, url);
  });
