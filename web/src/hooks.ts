import { browser } from '$app/environment';
import type { Reroute } from '@sveltejs/kit';

const SPACE = /^\/s\/[^/]+\/?$/;
const READING_PAGE = /^\/(|s\/[^/]+|posts\/\d+|docs\/.+)\/?$/;

export const reroute: Reroute = ({ url: { pathname } }) => {
  // Only the server renders a reading page, and the browser loads an address that has no route.
  if (browser) return READING_PAGE.test(pathname) ? '/_server' : undefined;
  // A space's page is the board, which reads the space from its address.
  return SPACE.test(pathname) ? '/' : undefined;
};
