import type { IncomingMessage, ServerResponse } from 'node:http';
import { pathToFileURL } from 'node:url';
import type { Limits } from '../../platform/config/index.js';
import { packagePath } from '../../platform/package-root.js';

export interface Pages {
  /** SvelteKit. */
  handler: (request: IncomingMessage, response: ServerResponse, next: () => void) => unknown;
  /** The board, a thread or a page of the manual. Where it gives nothing, SvelteKit answers. */
  readingPage?: (request: IncomingMessage, options: ReadingOptions) => Promise<ReadingPage | undefined>;
}

export interface ReadingOptions {
  origin: string;
  /** Spends memory on the HTML of rows and comments. */
  keepsHtml: boolean;
}

export interface ReadingPage {
  headers: Record<string, string>;
  html: string;
}

/** Koa sets these on each request, to tell SvelteKit the site's origin. */
export const PROTOCOL_HEADER = 'x-stoa-protocol';
export const HOST_HEADER = 'x-stoa-host';

/** A form's percent-encoding takes three bytes for one, and it sends a text with what that was before. */
export const formLimit = (limits: Limits): number => 6 * limits.request_bytes;
export const uploadLimit = (limits: Limits): number =>
  Math.max(limits.import_bytes, limits.attachment_bytes) + formLimit(limits);

export async function loadBuiltPages(limits: Limits): Promise<Pages> {
  // The adapter takes its settings only from the environment, as it loads.
  Object.assign(process.env, {
    STOA_WEB_PROTOCOL_HEADER: PROTOCOL_HEADER,
    STOA_WEB_HOST_HEADER: HOST_HEADER,
    STOA_WEB_BODY_SIZE_LIMIT: String(uploadLimit(limits)),
  });
  const built = (name: string): Promise<Pages> =>
    import(pathToFileURL(packagePath(`dist/web/${name}.js`)).href);
  const [{ handler }, { readingPage }] = await Promise.all([built('handler'), built('reading-pages')]);
  return { handler, readingPage };
}
