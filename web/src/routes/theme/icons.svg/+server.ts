import { icons } from '$lib/ui/icons';
import type { RequestHandler } from './$types';

const symbols = Object.entries(icons).map(([name, path]) => `<path id="${name}" d="${path}"/>`);

export const GET: RequestHandler = () =>
  new Response(`<svg xmlns="http://www.w3.org/2000/svg"><defs>${symbols.join('')}</defs></svg>`, {
    headers: { 'content-type': 'image/svg+xml', 'cache-control': 'public, max-age=31536000, immutable' },
  });
