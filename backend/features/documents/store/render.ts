// The one rewriter of links, for the manual and the knowledge bases. What it cannot follow, it names.
import { unescape } from 'node:querystring';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import type { Context } from '../../../core/index.js';
import { renderMarkdown, type MarkdownLink } from '../../../platform/markdown/index.js';
import type { FrontMatter } from './front-matter.js';
import { namesOf, type Placed } from './link-names.js';
import { isMarkdownPath, leavesSite } from './paths.js';
import {
  anchorsOf,
  counterpartOf,
  findAnchor,
  inspect,
  openingOf,
  withoutTitle,
  type Titled,
} from './shown.js';

interface Translated {
  /** The same page in its other languages. */
  others?: () => Promise<(Titled & { locale: string })[]>;
}

export interface LinkedPage extends Translated {
  url: string;
  /** Changes with its text. */
  hash: string;
  read: () => Promise<Titled>;
}

/** What a document can link to. */
export interface Shelf extends Translated {
  page: (name: string) => LinkedPage | undefined;
  /** The address of a picture or download that is stored with the documents. */
  file?: (url: string) => string | undefined;
}

export interface ShownText extends Titled, Placed {
  frontMatter?: FrontMatter;
  /** It was written for another site, where /search or / may have been one of its own pages. */
  isImported?: boolean;
}

export const Problem = z.object({
  kind: z.enum(['dead_link', 'dead_anchor', 'missing_picture', 'outside_picture', 'not_shown']),
  line: z.int().describe('Of the body, from 1.'),
  text: z.string(),
});
export type Problem = z.infer<typeof Problem>;

interface Lead {
  /** Null leaves only the link's text. */
  to: string | null;
  fault?: Problem['kind'];
}

const SITE_PAGE =
  /^\/((account|admin|api|attachments|feed\.xml|llms\.txt|login|manual|mcp|moderation|new|notifications|orgs|posts|register|roadmap|search|u)(\/|$|[?#])|(docs)?($|[?#]))/;

const knownAnchors = new LRUCache<string, Map<string, string>>({
  maxSize: 200_000,
  sizeCalculation: (anchors) => anchors.size,
});

async function anchorsIn({ hash, read }: LinkedPage): Promise<Map<string, string>> {
  const anchors = knownAnchors.get(hash) ?? anchorsOf(await read());
  knownAnchors.set(hash, anchors);
  return anchors;
}

type Target = Translated & Pick<LinkedPage, 'url' | 'read'>;

const leadTo = (address: string, anchor: string): Lead => ({
  to: anchor ? `${address}#${encodeURIComponent(anchor)}` : address || '#',
});

async function leadWithin(page: Target, anchors: Map<string, string>, fragment: string): Promise<Lead> {
  const anchor = findAnchor(anchors, unescape(fragment));
  if (anchor !== undefined) return leadTo(page.url, anchor);
  // Translators often translate a heading, and leave the links to it as they were.
  for (const other of (await page.others?.()) ?? []) {
    const there = findAnchor(anchorsOf(other), unescape(fragment));
    if (there === undefined) continue;
    const here = counterpartOf(there, other, await page.read());
    return here === undefined ? leadTo(`${page.url}?lang=${other.locale}`, there) : leadTo(page.url, here);
  }
  return { to: `${page.url}#${fragment}`, fault: 'dead_anchor' };
}

async function follow(shelf: Shelf, from: ShownText, { url, kind }: MarkdownLink): Promise<Lead> {
  const file = shelf.file?.(url);
  if (file) return { to: file };
  if (leavesSite(url)) return { to: url, fault: kind === 'image' ? 'outside_picture' : undefined };
  const isOurs = SITE_PAGE.test(url);
  if (kind === 'image')
    return /^\/(api|attachments)\//.test(url) ? { to: url } : { to: null, fault: 'missing_picture' };
  if (url.startsWith('?') || (isOurs && !from.isImported && !isMarkdownPath(url))) return { to: url };

  const [path = '', fragment] = url.split('#', 2);
  const page = namesOf(from, url).map(shelf.page).find(Boolean);
  if (page) return fragment ? leadWithin(page, await anchorsIn(page), fragment) : { to: page.url };
  if (isOurs) return { to: url };
  return { to: url.startsWith('/') && !isMarkdownPath(path) ? url : null, fault: 'dead_link' };
}

export const markdownOf = (text: ShownText): string => openingOf(text.frontMatter ?? {}) + withoutTitle(text);

const keyOf = ({ url, kind }: MarkdownLink): string => `${kind} ${url}`;

async function followAll(shelf: Shelf, text: ShownText): Promise<Map<string, Lead>> {
  const leads = new Map<string, Lead>();
  const itself: Target = { url: '', read: () => Promise.resolve(text), others: shelf.others };
  let own: Map<string, string> | undefined;
  for (const link of inspect(markdownOf(text)).links) {
    if (leads.has(keyOf(link))) continue;
    const lead = /^(#|$)/.test(link.url)
      ? await leadWithin(itself, (own ??= anchorsOf(text)), link.url.slice(1))
      : await follow(shelf, text, link);
    leads.set(keyOf(link), lead);
  }
  return leads;
}

/** Every name that a shelf may be asked for while this text is rendered. */
export const namesLinkedFrom = (text: ShownText): string[] => [
  ...new Set(inspect(markdownOf(text)).links.flatMap(({ url }) => namesOf(text, url))),
];

export async function renderDocument(
  { url: site, locale }: Pick<Context, 'url' | 'locale'>,
  shelf: Shelf,
  text: ShownText,
): Promise<string> {
  const leads = await followAll(shelf, text);
  return renderMarkdown(markdownOf(text), {
    origin: new URL(site('/')).origin,
    locale,
    rewrite(url, kind) {
      const lead = leads.get(keyOf({ url, kind }));
      return lead ? lead.to : url;
    },
  });
}

/** Each link, anchor, picture and construct that a reader would miss, in the order of the text. */
export async function problemsOf(shelf: Shelf, text: ShownText): Promise<Problem[]> {
  const leads = await followAll(shelf, text);
  const { links, unshown } = inspect(markdownOf(text));
  const added = openingOf(text.frontMatter ?? {}).split('\n').length - 1;
  const problems = [
    ...links.flatMap((link): Problem[] => {
      const kind = leads.get(keyOf(link))?.fault;
      return kind ? [{ kind, line: link.line, text: unescape(link.url) }] : [];
    }),
    ...unshown.map(({ construct, line }): Problem => ({ kind: 'not_shown', line, text: construct })),
  ];
  return problems
    .map(({ kind, line, text }) => ({
      kind,
      line: Math.max(1, line - added),
      text: text.slice(0, 300).toWellFormed(),
    }))
    .sort((a, b) => a.line - b.line);
}
