import { loadPage } from '$lib/server/page';
import type { Shell } from '$lib/shell/data';
import type { LayoutServerLoad } from './$types';

export const load: LayoutServerLoad = (event) =>
  loadPage(event, ['site'], ({ viewer, locale }) => {
    const site = { name: 'Stoa', description: '', colour: '#2456c9', logo: null, open: true };
    const shell: Shell = { site, viewer, locale, unread: 0, origin: event.url.origin };
    return { shell };
  });
