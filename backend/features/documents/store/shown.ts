// The part of a document that a page shows under its title, and the anchors in it.
import { LRUCache } from 'lru-cache';
import { isRecord } from '../../../core/index.js';
import { inspectMarkdown, type Heading, type Inspection } from '../../../platform/markdown/index.js';
import { fieldOf, textOf, type FrontMatter } from './front-matter.js';

export interface Titled {
  title: string;
  body: string;
}

// A page is read far more often than it is written, and inspecting it parses all of it.
const inspections = new LRUCache<string, Inspection>({
  maxSize: 6_000_000,
  sizeCalculation: ({ headings, links }, body) => 100 * (headings.length + links.length + 1) + body.length,
  memoMethod: (body) => inspectMarkdown(body),
});

export const inspect = (body: string): Inspection => inspections.memo(body);

/** Many files open with their title as a heading, and the page shows its title already. No line moves. */
export function withoutTitle({ title, body }: Titled): string {
  const [first] = inspect(body).headings;
  if (first?.level !== 1 || first.text.normalize() !== title.normalize()) return body;
  const lines = body.split('\n');
  const isUnderlined = /^ {0,3}=+\s*$/.test(lines[first.start + 1] ?? '');
  if (!isUnderlined && !/^ {0,3}#\s/.test(lines[first.start] ?? '')) return body;
  return lines.fill('', first.start, first.start + (isUnderlined ? 2 : 1)).join('\n');
}

/** The home page of a VitePress site says it all in its front matter. */
export function openingOf(frontMatter: FrontMatter): string {
  const hero = fieldOf(frontMatter, 'hero');
  if (!isRecord(hero)) return '';
  const listed = (value: unknown): Record<string, unknown>[] => [value].flat().filter(isRecord);
  const linked = (label: unknown, link: unknown): string =>
    textOf(link) ? `[${textOf(label) ?? ''}](<${textOf(link)}>)` : (textOf(label) ?? '');
  const blocks = [
    textOf(hero.text) && `**${textOf(hero.text)}**`,
    textOf(hero.tagline),
    listed(hero.actions)
      .map(({ text, link }) => linked(text, link))
      .join(' · '),
    ...listed(fieldOf(frontMatter, 'features')).flatMap(({ title, link, details }) => [
      `## ${linked(title, link)}`,
      textOf(details),
    ]),
  ];
  return blocks.map((block) => (block ? `${block}\n\n` : '')).join('');
}

/** VitePress, Docusaurus and GitHub spell an anchor alike, but for its punctuation, accents and letter case. */
const loosely = (anchor: string): string =>
  `~${anchor
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')}`;

/** MkDocs keeps only ASCII, so Chinese headings are `_1`, `_2` and so on. */
function mkdocsAnchors(headings: Heading[], body: string): string[] {
  const lines = body.split('\n');
  const counts = new Map<string, number>();
  return headings.map(({ text, id, start }) => {
    if (lines[start]?.includes(`#${id}`)) return id;
    const words = text.normalize('NFKD').replace(/[^\w\s-]/g, '');
    const name = words
      .trim()
      .toLowerCase()
      .replace(/[-\s]+/g, '-');
    const count = counts.get(name) ?? (name ? 0 : 1);
    counts.set(name, count + 1);
    return count === 0 ? name : `${name}_${count}`;
  });
}

/** The anchor here for each way of writing one. The title's is empty, as it is the top of the page. */
export function anchorsOf(text: Titled): Map<string, string> {
  const written = inspect(text.body).headings;
  const shown = inspect(withoutTitle(text));
  const idAt = (index: number): string =>
    shown.headings[index + shown.headings.length - written.length]?.id ?? '';
  const spellings: [string, string][] = [
    ...shown.anchors.map((id): [string, string] => [id, id]),
    ...written.map(({ id }, index): [string, string] => [id, idAt(index)]),
    ...mkdocsAnchors(written, text.body).map((id, index): [string, string] => [id, idAt(index)]),
    ...written.map(({ id }, index): [string, string] => [loosely(id), idAt(index)]),
    ['', ''],
    ['top', ''],
  ];
  return new Map(spellings.reverse());
}

export const findAnchor = (anchors: Map<string, string>, written: string): string | undefined =>
  anchors.get(written) ?? anchors.get(loosely(written));

/** The anchor of the heading at the same place in another language's text, if both have the same outline. */
export function counterpartOf(anchor: string, from: Titled, to: Titled): string | undefined {
  if (anchor === '') return anchor;
  const [theirs, ours] = [inspect(withoutTitle(from)).headings, inspect(withoutTitle(to)).headings];
  const outlineOf = (headings: Heading[]): string => headings.map(({ level }) => level).join('');
  return outlineOf(theirs) === outlineOf(ours)
    ? ours[theirs.findIndex(({ id }) => id === anchor)]?.id
    : undefined;
}
