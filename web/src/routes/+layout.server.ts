import { loadPage } from '$lib/server/page';
import type { Shell } from '$lib/shell/data';
import type { LayoutServerLoad } from './$types';

const localPart = (address: string): string => address.slice(new URL(address).origin.length);

export const load: LayoutServerLoad = (event) =>
  loadPage(
    event,
    ['site'],
    ({ site: { name, description, accent, logo_url, registration }, viewer, locale }) => {
      const site = {
        name,
        description,
        colour: accent,
        logo: logo_url && localPart(logo_url),
        open: registration === 'open',
      };
      const shell: Shell = { site, viewer, locale, unread: 0, origin: event.url.origin };
      return { shell };
    },
  );
