import { isReadingPage } from '$lib/islands/addresses';
import { bridgeOf } from '$lib/server/bridge';
import { frameOf } from '$lib/server/frame';
import { onServer } from '$lib/server/page';
import type { Shell } from '$lib/shell/data';
import type { LayoutServerLoad } from './$types';

// It never fails, so that every error page has the site's frame.
export const load: LayoutServerLoad = async (event) => {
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
  const words = messages('site');
  const data: { shell: Shell; words?: typeof words; onServer?: typeof words } = event.untrack(() =>
    isReadingPage(event.url),
  )
    ? Object.assign(onServer(words), { shell })
    : { shell, words };
  return data;
};
