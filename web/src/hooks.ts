import type { Reroute } from '@sveltejs/kit';

// A space's page is the board, which reads the space from its address.
export const reroute: Reroute = ({ url }) => (/^\/s\/[^/]+$/.test(url.pathname) ? '/' : undefined);
