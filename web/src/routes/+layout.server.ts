import { bridgeOf } from '$lib/server/bridge';
import type { Shell } from '$lib/shell/data';
import type { LayoutServerLoad } from './$types';

const localPart = (address: string): string => address.slice(new URL(address).origin.length);

// It never fails, so that every error page has the site's frame.
export const load: LayoutServerLoad = async (event) => {
  const { call, messages, site: settings, viewer, locale, direction, languages } = bridgeOf(event);
  const { name, description, accent, logo_url, registration, members_only } = settings;
  const site = {
    name,
    description,
    colour: accent,
    logo: logo_url && localPart(logo_url),
    open: registration === 'open',
    feeds: !members_only,
  };
  // Reading the address has this load run again on a member's navigations, which keeps count and language fresh.
  const counted = viewer && event.url.href ? await call('notification_count', {}).catch(() => null) : null;
  const shell: Shell = {
    site,
    viewer: viewer && { ...viewer, avatar_url: viewer.avatar_key && `/api/v1/avatars/${viewer.avatar_key}` },
    locale,
    direction,
    languages,
    unread: counted?.unread ?? 0,
    origin: event.url.origin,
  };
  return { shell, 'messages:site': messages('site') };
};
