import MarkdownIt from 'markdown-it';
import { ConversionFailure, type Conversion, type ConversionLimits, type Part } from './conversion.js';

/** A paragraph, list, table or heading, with the blank lines after it. */
interface Block {
  text: string;
  bytes: number;
  level?: number;
  heading?: string;
}

const blockParser = new MarkdownIt().disable('inline');
const inlineParser = new MarkdownIt();

/** A short source stays whole. A long one is cut at its highest headings, and lower only where it must be. */
export function splitSource(
  markdown: string,
  { part_bytes: partBytes, parts: mostParts }: ConversionLimits,
): Pick<Conversion, 'title' | 'parts'> {
  if (Buffer.byteLength(markdown) > partBytes * mostParts) throw new ConversionFailure('too_many_parts');
  const blocks = blocksOf(markdown).flatMap((block) => cutToFit(block, partBytes));
  const parts = joinScraps(sections(blocks, 1, partBytes), partBytes).map(toPart);
  if (parts.length > mostParts) throw new ConversionFailure('too_many_parts');
  return { title: blocks[0]?.heading, parts };
}

function blocksOf(markdown: string): Block[] {
  const lines = markdown.split('\n');
  const tokens = blockParser.parse(markdown, {});
  const starts = tokens.flatMap(({ level, map, type, tag }, index) => {
    if (level > 0 || !map) return [];
    if (type !== 'heading_open') return [{ line: map[0] }];
    return [{ line: map[0], level: Number(tag.slice(1)), heading: plain(tokens[index + 1]?.content ?? '') }];
  });
  return starts.map(({ line, ...heading }, index) => {
    const text = `${lines.slice(index === 0 ? 0 : line, starts[index + 1]?.line).join('\n')}\n`;
    return { ...heading, text, bytes: Buffer.byteLength(text) };
  });
}

function plain(inline: string): string | undefined {
  const pieces = inlineParser.parseInline(inline.slice(0, 1000), {})[0]?.children ?? [];
  const text = pieces.map(({ type, content }) => (type === 'softbreak' ? ' ' : content)).join('');
  return text.trim() || undefined;
}

// A table or a listing is cut only when it is several times the size of a part: between lines, if it has any.
function cutToFit(block: Block, partBytes: number): Block[] {
  if (block.bytes <= partBytes * 4) return [block];
  const pieces = block.text.match(new RegExp(`[^]{1,${partBytes}}(?:\\n|$)|[^]{1,${partBytes}}`, 'gu')) ?? [];
  return pieces.map((text) => ({ text, bytes: Buffer.byteLength(text) }));
}

function sections(blocks: Block[], level: number, partBytes: number): Block[][] {
  if (sizeOf(blocks) <= partBytes) return blocks.length > 0 ? [blocks] : [];
  if (level > 6) return group(blocks, (block, size) => size + block.bytes > partBytes);
  return group(blocks, (block) => block.level === level).flatMap((section) =>
    sections(section, level + 1, partBytes),
  );
}

// A title, or a heading with two lines under it, is no document: it goes with what follows.
function joinScraps(parts: Block[][], partBytes: number): Block[][] {
  const sized = parts.map((blocks) => ({ blocks, bytes: sizeOf(blocks) }));
  return group(sized, (_, size) => size >= partBytes / 32).map((run) => run.flatMap(({ blocks }) => blocks));
}

function group<T extends { bytes: number }>(
  items: T[],
  startsNew: (item: T, size: number) => boolean,
): T[][] {
  const groups: T[][] = [];
  let size = 0;
  for (const item of items) {
    if (groups.length === 0 || startsNew(item, size)) {
      groups.push([]);
      size = 0;
    }
    groups.at(-1)?.push(item);
    size += item.bytes;
  }
  return groups;
}

function sizeOf(blocks: Block[]): number {
  return blocks.reduce((sum, block) => sum + block.bytes, 0);
}

function toPart(blocks: Block[]): Part {
  const text = blocks.map((block) => block.text).join('');
  return { heading: blocks[0]?.heading, markdown: `${text.replace(/^\s*\n/, '').trimEnd()}\n` };
}
