import { text, type Handle, type HandleServerError } from '@sveltejs/kit';
import { documentOf, PAGE_HEADERS } from '$lib/server/document';
import { followOldAddress } from '$lib/server/manual-reader';

export const handle: Handle = async ({ event, resolve }) => {
  // Koa hands on a request for an asset without the bridge. Only the theme is made here; any other is missing.
  const bridge = event.platform?.req.stoa;
  if (!bridge)
    return event.route.id?.startsWith('/theme/') ? resolve(event) : new Response(null, { status: 404 });

  // Not a route for every address: the browser would then take downloads and feeds for pages.
  if (event.route.id === null && !event.isDataRequest && /^(GET|HEAD)$/.test(event.request.method))
    await followOldAddress(event);

  let html: string | undefined;
  const response = await resolve(event, {
    // Stylesheets are linked in the head, and a long Link header outgrows a proxy's buffer.
    preload: ({ type }) => type === 'js',
    // Taken out, as SvelteKit would go through it for an ETag that covers the nonce, and so never matches again.
    transformPageChunk: (page) => void (html = page.html),
  });
  if (html === undefined) return response;

  const { status, headers } = response;
  for (const [name, value] of Object.entries(PAGE_HEADERS)) headers.set(name, value);
  headers.delete('etag');
  headers.delete('content-length');
  // The Help button's panel is the only page that may be framed.
  const policy = headers.get('content-security-policy');
  if (policy && event.route.id === '/embed' && bridge.site.help_origins.length > 0) {
    const ancestors = `frame-ancestors ${bridge.site.help_origins.join(' ')}`;
    headers.set('content-security-policy', policy.replace("frame-ancestors 'none'", ancestors));
  }
  return text(documentOf(bridge, html), { status, headers });
};

export const handleError: HandleServerError = ({ error, event, status, message }) => {
  if (status < 500) return { message };
  console.error(error);
  const { unsent } = event.locals;
  return { message: event.platform?.req.stoa?.translate('site:error.ours') ?? message, unsent };
};
