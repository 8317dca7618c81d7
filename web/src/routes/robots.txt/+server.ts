import { respond } from '$lib/server/page';
import type { RequestHandler } from './$types';

// Filters combine into endless addresses that show the same posts.
const NOT_FOR_CRAWLERS = ['/search', '/login', '/new', '/*?*sort=', '/*?*status='];

export const GET: RequestHandler = (event) =>
  respond(event, ({ site, url }) => {
    const rules = site.members_only
      ? ['Disallow: /']
      : [...NOT_FOR_CRAWLERS.map((path) => `Disallow: ${path}`), `Sitemap: ${url('/sitemap.xml')}`];
    return new Response(['User-agent: *', ...rules, ''].join('\n'));
  });
