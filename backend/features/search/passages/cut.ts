// Cuts Markdown into passages that can be quoted alone.
import { blocksOf, type Block, type Dialect, type Heading } from '../../../platform/markdown/index.js';

export interface Passage {
  /** The headings above it, the nearest last. */
  trail: Heading[];
  text: string;
}

/** Blocks are gathered up to this size. */
const USUAL = 2000;
/** A list or a piece of code says something else when it is cut, so it stays whole up to this size. */
export const LONGEST_PASSAGE = 5000;
const LONGEST_LEAD_IN = 400;

// What stands under such a heading means nothing without the section that it is in.
const DETAIL =
  /^(options?|parameters?|arguments?|flags?|returns?|usage|syntax|examples?|notes?|symptoms?|behaviou?r|problem|steps|参数|选项|用法|示例|例子|注意|现象|问题|步骤)[\s\d:：]*$/i;
// These also complete a section of their own level.
const REMEDY = /^(causes?|reason|solutions?|resolution|fix|workarounds?|answer|原因|解决.{0,2})[\s\d:：]*$/i;

const continues = ({ level, text }: Heading, section?: Heading): boolean =>
  section !== undefined &&
  (REMEDY.test(text) ? level >= section.level : level > section.level && DETAIL.test(text));

/** Joins pieces in their order, as many at a time as fit in `room`. */
function gather(pieces: string[], room: number, glue: string): string[] {
  const gathered: string[] = [];
  for (const piece of pieces) {
    const last = gathered.at(-1);
    if (last !== undefined && last.length + glue.length + piece.length <= room)
      gathered[gathered.length - 1] = last + glue + piece;
    else gathered.push(piece);
  }
  return gathered;
}

/** The last resort: between lines, else between sentences, else anywhere. */
function cutText(text: string, room: number): string[] {
  if (text.length <= room) return [text];
  const anywhere = new RegExp(`[^]{1,${USUAL >> 1}}`, 'gu');
  const pieces = text
    .split(/(?<=\n)/)
    .flatMap((line) => (line.length <= USUAL ? line : line.split(/(?<=[.!?] |[。！？])/)))
    .flatMap((piece) => (piece.length <= USUAL ? piece : (piece.match(anywhere) ?? [])));
  return gather(pieces, USUAL, '').map((piece) => piece.trimEnd());
}

function cutBlock(lines: string[], { kind, start, end, parts }: Block): string[] {
  const between = (from: number, to: number): string => lines.slice(from, to).join('\n').trimEnd();
  const whole = between(start, end);
  if (kind === 'paragraph') return cutText(whole, USUAL);
  if (whole.length <= (kind === 'table' ? USUAL : LONGEST_PASSAGE)) return [whole];
  if (kind === 'fence') {
    const [opening = '', fence = '```'] = /^ *(`{3,20}|~{3,20}).{0,80}/u.exec(whole) ?? [];
    const code = between(start + 1, end).replace(/\n *(`{3,}|~{3,})$/, '');
    return cutText(code, USUAL).map((piece) => `${opening}\n${piece}\n${fence}`);
  }
  const pieces = [start, ...parts].map((from, at) => between(from, parts[at] ?? end));
  const head = kind === 'table' && (pieces[0]?.length ?? 0) < USUAL ? `${pieces.shift()}\n` : '';
  const fitting = pieces.flatMap((piece) => cutText(piece, LONGEST_PASSAGE - head.length));
  return gather(fitting, USUAL, kind === 'other' ? '\n\n' : '\n').map((piece) => head + piece);
}

interface Section {
  trail: Heading[];
  pieces: string[];
  /** The last piece is a heading, or a sentence that the next block completes. */
  leadsIn: boolean;
  /** Without its headings. */
  blocks: number;
}

function add(section: Section, block: Block, [first = '', ...rest]: string[]): void {
  const last = section.pieces.at(-1) ?? '';
  const completes =
    section.leadsIn || (block.kind !== 'paragraph' && last !== '' && last.length < LONGEST_LEAD_IN);
  if (completes && last.length + first.length < LONGEST_PASSAGE + LONGEST_LEAD_IN)
    section.pieces[section.pieces.length - 1] = `${last}\n\n${first}`;
  else section.pieces.push(first);
  section.pieces.push(...rest);
  section.leadsIn = /[:：]\W{0,3}$/.test((rest.at(-1) ?? first).slice(-4));
}

/** `headings` are those of this text. A passage never runs on from one section into the next. */
export function cutPassages(text: string, headings: Heading[] = [], dialect: Dialect = {}): Passage[] {
  const lines = text.split(/\r\n?|\n/);
  const headingAt = new Map(headings.map((heading) => [heading.start, heading]));
  let section: Section = { trail: [], pieces: [], leadsIn: false, blocks: 0 };
  const sections = [section];
  for (const block of blocksOf(lines.join('\n'), dialect)) {
    const heading = headingAt.get(block.start);
    // A text that was printed in pages repeats its title above each.
    if (heading?.level === 1 && heading.text === section.trail[0]?.text) continue;
    if (heading && !continues(heading, section.trail.at(-1))) {
      const above = section.trail.filter(({ level }) => level < heading.level);
      sections.push((section = { trail: [...above, heading], pieces: [], leadsIn: false, blocks: 0 }));
    }
    if (!heading) section.blocks++;
    add(section, block, cutBlock(lines, block));
    section.leadsIn ||= heading !== undefined;
  }
  return sections
    .filter(({ blocks }) => blocks > 0)
    .flatMap(({ trail, pieces }) => gather(pieces, USUAL, '\n\n').map((piece) => ({ trail, text: piece })));
}
