// Which document a link means, however the site that it was written for would have read it.
import { posix } from 'node:path';
import { isMarkdownPath, resolveLink, slugOf } from './paths.js';

// How a file's name says its language: zh-CN/setup.md, or setup.zh.md.
const LANGUAGE = '(?:en|zh)(?:[-_]han[st])?(?:[-_][a-z]{2})?';
export const LANGUAGE_FOLDER = new RegExp(`^(${LANGUAGE})/`, 'i');
export const LANGUAGE_SUFFIX = new RegExp(`(?<=[^/])[._](${LANGUAGE})(?=\\.\\w+$)`, 'i');

/** What a generator puts between the root of its site, or of its repository, and a page. */
const ABOVE_PAGES = new RegExp(
  `^(?:\\.\\./)*(?:(?:${LANGUAGE}|docs|next|latest|i18n/[^/]+/[^/]+/current)(?:/|$))+`,
  'i',
);

export interface Placed {
  path: string;
  slug: string;
  /** Where it lay before it was moved. Its links were written from there. */
  formerly?: string[];
  locale?: string;
}

/** A translation links to its neighbours in its own language, whichever that is. */
function withoutLanguage(place: string, locale = ''): string {
  const language = locale.replace(/-.*/, '');
  if (!language || !place.includes(language)) return place;
  const tag = `${language}(?:[-_][a-zA-Z\\d]{2,4})*`;
  return place.replace(new RegExp(`^(?:\\.\\./)*${tag}(?:/|$)|(?<=[^/])\\.${tag}(?=\\.\\w+$)`), '');
}

/** The names, without an ending, that the link may stand for: the likeliest first. */
export function namesOf({ path, slug, formerly = [], locale }: Placed, url: string): string[] {
  const written = url.split(/[#?]/, 1).join('');
  const isFile = isMarkdownPath(written.replace(/\/$/, ''));
  // MkDocs serves each page as a folder, and Docusaurus also looks for a file from the top.
  const asFolder = isFile ? [] : [`${slug}/index`];
  const fromTop = isFile && !written.startsWith('.') ? ['index'] : [];
  const homes = [
    ...(/[^./]\/$/.test(written) ? asFolder : []),
    path,
    slug,
    ...formerly,
    ...asFolder,
    ...fromTop,
  ];

  const places = homes.flatMap((home) => resolveLink(home, url)?.path ?? []);
  const bare = places.map((place) => withoutLanguage(place, locale).replace(ABOVE_PAGES, ''));
  const names = [...places, ...bare].flatMap((place) => {
    const plain = [place, place.replace(LANGUAGE_SUFFIX, '')].map((name) =>
      slugOf(name).replace(/\.html?$/, ''),
    );
    return plain.flatMap((name) => [name, posix.join(name, 'index'), posix.join(name, 'README')]);
  });
  return [...new Set(names)];
}
