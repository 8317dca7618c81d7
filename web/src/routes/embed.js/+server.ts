import { respond } from '$lib/server/page';
import type { RequestHandler } from './$types';
import source from './button.js?raw';

const FUNCTION = source.slice(source.indexOf('function'));

export const GET: RequestHandler = (event) =>
  respond(event, ({ site, locale, translate }) => {
    const settings = {
      panel: `${event.url.origin}/embed?lang=${locale}`,
      origins: site.help_origins,
      colour: buttonColour(site.accent),
      words: Object.fromEntries(
        ['help', 'close', 'unlisted'].map((name) => [name, translate(`help:${name}`)]),
      ),
    };
    return new Response(`(${FUNCTION})(${JSON.stringify(settings)});\n`, {
      headers: {
        'content-type': 'text/javascript; charset=utf-8',
        'cache-control': 'private, max-age=300',
        vary: 'accept-language',
        'cross-origin-resource-policy': 'cross-origin',
      },
    });
  });

/** Dark enough for white words, whatever the site's colour. */
const buttonColour = (accent: string): string => `oklch(from ${accent} min(l, 0.52) c h)`;
