import { loadPage } from '$lib/server/page';
import type { Shell } from '$lib/shell/data';
import type { LayoutServerLoad } from './$types';

const localPart = (address: string): string => address.slice(new URL(address).origin.length);

export const load: LayoutServerLoad = (event) =>
  loadPage(
    event,
    ['site'],
    async ({ call, site: { name, description, accent, logo_url, registration }, viewer, locale }) => {
      const site = {
        name,
        description,
        colour: accent,
        logo: logo_url && localPart(logo_url),
        open: registration === 'open',
      };
      // Reading the address has this load run again on a member's navigations, which keeps count and language fresh.
      const { unread } = viewer && event.url.href ? await call('notification_count', {}) : { unread: 0 };
      const shell: Shell = { site, viewer, locale, unread, origin: event.url.origin };
      return { shell };
    },
  );
