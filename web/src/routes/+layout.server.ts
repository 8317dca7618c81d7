import { bridgeOf, type PageRequest } from '$lib/server/bridge';
import { frameOf } from '$lib/server/frame';
import type { Shell } from '$lib/shell/data';
import type { LayoutServerLoad } from './$types';

// It never fails, so that every error page has the site's frame.
export const load = (async (event: PageRequest) => {
  const bridge = bridgeOf(event);
  const { call, messages, site, viewer, locale, direction, languages } = bridge;
  // Reading the address has this load run again on a member's navigations, which keeps count and language fresh.
  const counted = viewer && event.url.href ? await call('notification_count', {}).catch(() => null) : null;
  const banner = site.pages.includes('banner')
    ? await call('site_page', { name: 'banner' }).catch(() => null)
    : null;
  const shell: Shell = {
    site: frameOf(bridge),
    banner: banner && { html: banner.html, lang: banner.locale },
    viewer: viewer && { ...viewer, avatar_url: viewer.avatar_key && `/api/v1/avatars/${viewer.avatar_key}` },
    locale,
    direction,
    languages,
    messagesVersion: bridge.messagesVersion,
    unread: counted?.unread ?? 0,
    origin: event.url.origin,
  };
  return { shell, 'messages:site': messages('site') };
}) satisfies LayoutServerLoad;
