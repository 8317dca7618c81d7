import type { Handle, HandleServerError } from '@sveltejs/kit';
import { bridgeOf } from '$lib/server/bridge';

export const handle: Handle = async ({ event, resolve }) => {
  const { locale } = bridgeOf(event);
  const response = await resolve(event, {
    transformPageChunk: ({ html }) => html.replace('%stoa.locale%', locale),
  });
  if (response.headers.has('x-sveltekit-page')) {
    // The head has the same links, and this header alone can outgrow a proxy's buffer.
    response.headers.delete('link');
    response.headers.set('content-type', 'text/html; charset=utf-8');
    response.headers.set('cache-control', 'private, no-cache');
  }
  return response;
};

export const handleError: HandleServerError = ({ error, event, status, message }) => {
  if (status < 500) return { message };
  console.error(error);
  return { message: bridgeOf(event).messages(['site'])['site:error.ours'] ?? message };
};
