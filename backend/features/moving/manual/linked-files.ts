// The pictures and downloads that pages refer to: from anywhere below the root, and from other sites.
import { posix } from 'node:path';
import type { Context } from '../../../core/index.js';
import {
  copyNameOf,
  failureOf,
  filePathOf,
  IMAGE_TYPES,
  LoadedPictures,
  storedPathOf,
  type Finding,
  type Load,
} from '../../documents/manual/index.js';
import {
  documentPath,
  inspect,
  isMarkdownPath,
  leavesSite,
  resolveLink,
} from '../../documents/store/index.js';
import { aFewAtOnce, download } from '../download.js';
import type { Folder, PageFile } from './read.js';

/** The file that a link means on disk. `written` is the file that holds it, which the page may only include. */
function fileOnDisk(
  { disk, site }: Folder,
  page: PageFile,
  written: string,
  url: string,
): string | undefined {
  const from = (home: string): string[] =>
    [resolveLink(home, url)?.path ?? []].flat().map((name) => disk.name(name));
  const fromTop = resolveLink('index', url)?.path ?? '';
  // A translation uses its source's pictures, and MkDocs serves a page as a folder.
  const names = /^(@site|@|~)?\//.test(url)
    ? [...(url.startsWith('/') ? site.served : []), site.home, site.pages].map((home) =>
        disk.name(home, fromTop),
      )
    : [written, page.name, posix.join(site.pages, page.path), `${page.name}/index`].flatMap(from);
  return disk.firstOpen(names.filter((name) => !isMarkdownPath(name)));
}

/** Adds to the folder's pictures each file that a page links to, under the path at which the page will ask for it. */
export function gatherLinkedFiles(folder: Folder, pages: PageFile[]): void {
  const { pictures } = folder;
  for (const page of pages) {
    for (const { url, line } of inspect(page.file.body).links) {
      const path = documentPath.safeParse(filePathOf(page.locale, page.path, url)).data;
      const name =
        path && posix.extname(path) && fileOnDisk(folder, page, page.lines[line - 1]?.file ?? page.name, url);
      if (!path || !name) continue;
      const found = storedPathOf(pictures, { ...page, slug: page.path }, url);
      if (pictures.get(found ?? '') !== name) pictures.set(path, name);
    }
  }
}

export async function loadPictures(
  context: Context,
  load: Load,
  { disk, pictures }: Folder,
): Promise<Finding[]> {
  const known = await LoadedPictures.of(context.db, load);
  const findings = new Map<string, Finding>();
  for (const [path, name] of pictures) {
    try {
      findings.set(name, {
        name,
        ...(await known.store(path, disk.read(name, context.config.limits.attachment_bytes))),
      });
    } catch (error) {
      findings.set(name, failureOf(name, error));
    }
  }
  return [...findings.values()];
}

/** Copies each picture from another site once. One that cannot be had stays a link, and is named with the cause. */
export async function fetchPictures(context: Context, load: Load, pages: PageFile[]): Promise<Finding[]> {
  const known = await LoadedPictures.of(context.db, load);
  const links = pages.flatMap(({ file }) => inspect(file.body).links);
  const outside = links.filter(({ url, kind }) => kind === 'image' && leavesSite(url)).map(({ url }) => url);
  return aFewAtOnce([...new Set(outside)], async (name): Promise<Finding> => {
    if (storedPathOf(known, { path: '', slug: '', locale: '' }, name)) return { name, outcome: 'unchanged' };
    const file = await download(context, name.replace(/^\/\//, 'https://'));
    if (typeof file === 'string') return { name, outcome: 'skipped', why: file };
    const ending = Object.keys(IMAGE_TYPES).find((candidate) => IMAGE_TYPES[candidate] === file.type);
    if (!ending) return { name, outcome: 'skipped', why: 'not_a_picture' };
    return { name, ...(await known.store(copyNameOf(name) + ending, file.content)) };
  });
}
