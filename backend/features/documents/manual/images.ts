// Pictures, and other files that pages link to. Each is kept under the path that it has in an export.
import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { In } from 'typeorm';
import { z } from 'zod';
import { download, readers, NotFound, operation } from '../../../core/index.js';
import { LOCALES } from '../../../platform/i18n.js';
import {
  documentPath,
  encodePath,
  LANGUAGE_FOLDER,
  leavesSite,
  resolveLink,
  type Placed,
} from '../store/index.js';
import { withoutPrefix } from './address-book.js';
import { currentPrefixOf, editionsOf } from './editions.js';
import { ManualImage } from './entities.js';

export const IMAGE_TYPES: Record<string, string> = {
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.jpeg': 'image/jpeg',
  '.gif': 'image/gif',
  '.webp': 'image/webp',
  '.avif': 'image/avif',
  '.svg': 'image/svg+xml',
  '.ico': 'image/x-icon',
  '.bmp': 'image/bmp',
};

export const imageTypeOf = (path: string): string | undefined =>
  IMAGE_TYPES[posix.extname(path).toLowerCase()];

/** A translation uses the pictures of its source, and site generators keep `/logo.png` in public/ or static/. */
function placesOf(path: string, locale = LANGUAGE_FOLDER.exec(path)?.[1] ?? ''): string[] {
  const inLanguage = withoutPrefix(`${locale}/`, path);
  const roots = [...new Set(['', ...LOCALES, locale])].flatMap((language) =>
    ['', 'public', 'static'].map((root) => posix.join(language, root)),
  );
  return [path, ...roots.map((root) => posix.join(root, inLanguage))];
}

/** Where a link of the page `<locale>/<path>` leads. What lies above the folder is kept under `_up`. */
export const filePathOf = (locale: string, path: string, url: string): string | undefined =>
  resolveLink(`${locale}/${path}`, url)?.path.replace(/(?<=^|\/)\.\.(?=\/)/g, '_up');

/** The copy of a picture from another site, without its ending. */
export const copyNameOf = (url: string): string =>
  `_fetched/${createHash('sha256').update(url).digest('hex').slice(0, 32)}`;

type Stored = Pick<Set<string>, 'has'>;

export function storedPathOf(
  files: Stored,
  from: Placed & { locale: string },
  url: string,
): string | undefined {
  if (leavesSite(url)) {
    const name = copyNameOf(url);
    return Object.keys(IMAGE_TYPES)
      .map((ending) => name + ending)
      .find((path) => files.has(path));
  }
  return [from.path, ...(from.formerly ?? [])]
    .flatMap((home) => filePathOf(from.locale, home, url) ?? [])
    .flatMap((path) => placesOf(path, path.startsWith(`${from.locale}/`) ? from.locale : undefined))
    .find((path) => files.has(path));
}

export function fileUrlOf(
  files: Stored,
  from: Placed & { locale: string },
  url: string,
  prefix = '',
): string | undefined {
  const path = storedPathOf(files, from, url);
  return path && `/api/v1/docs/images/${encodePath(path)}${prefix && `?of=${encodeURIComponent(prefix)}`}`;
}

export const docImage = operation({
  name: 'doc_image',
  summary: 'A picture, or a file that a page links to, that was loaded with the manual’s pages.',
  route: 'GET /docs/images/*path',
  access: readers,
  effect: 'read',
  background: true,
  picture: true,
  input: z.object({
    path: documentPath,
    of: z
      .string()
      .default('')
      .describe('What the slugs of its manual and release begin with, such as cloud/.'),
  }),
  output: download,
  async run(context, { path, of }) {
    const edition = (await editionsOf(context)).find(({ prefix }) => prefix === of);
    const [places, homes] = [placesOf(path), edition ? [of, currentPrefixOf(edition.manual)] : []];
    const found = await context.db.orm.findBy(ManualImage, { edition: In(homes), path: In(places) });
    const [file] = found.sort(
      (a, b) =>
        places.indexOf(a.path) - places.indexOf(b.path) ||
        homes.indexOf(a.edition) - homes.indexOf(b.edition),
    );
    if (!file) throw new NotFound('manual:no_such_image');
    const type = imageTypeOf(path);
    return type
      ? { type, body: file.content, inline: true, maxAge: 300 }
      : { type: 'application/octet-stream', body: file.content, filename: posix.basename(path) };
  },
});
