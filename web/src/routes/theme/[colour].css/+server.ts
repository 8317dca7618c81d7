import { error } from '@sveltejs/kit';
import { themeStylesheet } from '$lib/server/theme';
import type { RequestHandler } from './$types';

export const GET: RequestHandler = ({ params }) => {
  if (!/^[\da-f]{6}$/i.test(params.colour)) error(404);
  return new Response(themeStylesheet(params.colour), {
    headers: { 'content-type': 'text/css', 'cache-control': 'public, max-age=604800' },
  });
};
