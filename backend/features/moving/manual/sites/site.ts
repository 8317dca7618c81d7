import { parse } from 'yaml';
import { isRecord } from '../../../../core/index.js';
import type { Locale } from '../../../../platform/i18n.js';
import { reading } from '../../../../platform/reading.js';
import type { FrontMatter } from '../../../documents/store/index.js';
import type { Disk } from '../disk.js';
import type { Line } from '../lines.js';
import type { Sidebar } from './sidebar.js';

/** A page's file, as a generator's own rules see it. */
export interface SitePage {
  /** Below the pages' folder, without its language. */
  path: string;
  locale: Locale;
  frontMatter: FrontMatter;
}

/** What a generator would make of a folder. Its folders are names on the `Disk`. */
export interface Site {
  generator: 'Docusaurus' | 'VitePress' | 'MkDocs' | undefined;
  /** What its settings call it. */
  name?: string;
  /** What stood before a page's own part of an address, such as `docs`. */
  root?: string;
  /** Its releases, the current one first, where it keeps several. */
  releases?: { name: string; oldFolder?: string; site: Site }[];
  /** Where its settings lie, and what `@site/` and `@/` mean. */
  home: string;
  pages: string;
  /** Folders whose files are served from the top of the site. */
  served: string[];
  /** The language of the files that name none, where the settings say it. */
  locale?: Locale;
  /** All that the settings name. */
  languages?: Locale[];
  /** Translations that lie outside the pages' folder. */
  translations?: { folder: string; locale: Locale }[];
  /** Why the generator would make no page of this file, or would not list it. */
  leavesOut?: (path: string) => 'excluded' | 'unlisted' | 'partial' | undefined;
  /** A setting that may keep pages private, and cannot be read: where it stands. */
  doubt?: string;
  /** The file that the generator takes this one for. */
  rewrite?: (path: string) => string;
  /** Nothing where it is the path without its ending. */
  slugOf?: (page: SitePage) => string | undefined;
  /** The first one gives the order, and the others lend it their names. */
  sidebars?: (pages: SitePage[], locale: Locale, languages: Locale[]) => Sidebar[];
  /** Former addresses, each with the path of its page. */
  redirects?: [string, string][];
  /** Where MkDocs looks for snippets, and the lines of its settings that name one for the end of every page. */
  snippets?: { bases: string[]; appended: Line[] };
  variables?: Record<string, unknown>;
  /** What the person who imports should know, in words. */
  notes: string[];
}

export const recordOf = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {});
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : value ? [value] : []);

/** JSON or YAML, with every value as text. Tags such as `!!python/name` and `!ENV` run nothing. */
export function readData(disk: Disk, ...names: string[]): unknown {
  const name = names.find((candidate) => disk.has(candidate));
  if (name === undefined) return undefined;
  // Docusaurus reads its JSON as YAML too, so a trailing comma is at home there.
  const schema = name.endsWith('.json') ? 'core' : 'failsafe';
  return reading(`Cannot read ${name}`, (): unknown =>
    parse(disk.text(name) ?? '', { schema, uniqueKeys: false, logLevel: 'error' }),
  );
}
