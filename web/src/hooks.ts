import { browser } from '$app/environment';
import type { Reroute } from '@sveltejs/kit';
import { isReadingPage } from '$lib/islands/addresses';

const SPACE = /^\/s\/[^/]+\/?$/;

export const reroute: Reroute = ({ url }) => {
  // Only the server renders a reading page, and the browser loads an address that has no route.
  if (browser) return isReadingPage(url) ? '/_server' : undefined;
  // A space's page is the board, which reads the space from its address.
  return SPACE.test(url.pathname) ? '/' : undefined;
};
