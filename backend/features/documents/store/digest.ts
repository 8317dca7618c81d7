import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { isRecord, TooLarge } from '../../../core/index.js';
import type { Limits } from '../../../platform/config/index.js';
import { headingsOf, linksOf } from '../../../platform/markdown/index.js';
import type { DocumentText } from './entities.js';
import { readDocumentFile, type DocumentFile } from './file.js';
import { fieldOf, textOf } from './front-matter.js';
import { documentPath, resolveLink, slugOf } from './paths.js';

/** Room in a tool result for all that surrounds the text: path, dates, address, links. */
export const ENVELOPE_BYTES = 8192;

/** Raise it when a file's title, front matter or links come out otherwise. */
export const DIGEST_VERSION = 1;

/** What the store works out from a file. */
export interface Digest {
  file: DocumentFile;
  title: string;
  /** The size of the file as a JSON string. */
  jsonSize: number;
  /** With its outline and its front matter beside it. */
  resultSize: number;
  /** Changes with the title and the body, and not with the rest of the front matter. */
  wordingHash: string;
  linkedSlugs: string[];
}

const jsonSizeOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

/** Refuses what could not be saved at this path. A proposal asks it before anyone spends time on a review. */
export function digestDocument(limits: Limits, path: string, content: string | Uint8Array): Digest {
  const room = limits.tool_result_bytes - ENVELOPE_BYTES;
  const refuseAbove = (size: number): void => {
    if (size > room) throw new TooLarge('documents:too_large', { size, limit: room });
  };
  refuseAbove(Buffer.byteLength(content));
  const digest = digestOf(limits, path, readDocumentFile(content));
  refuseAbove(digest.resultSize);
  return digest;
}

export function digestOf(limits: Limits, path: string, file: DocumentFile): Digest {
  const headings = headingsOf(file.body);
  const jsonSize = jsonSizeOf(file.text);
  const outline = headings.map(({ level, text, id }) => ({ level, text, id }));
  const resultSize = jsonSize + jsonSizeOf(outline) + jsonSizeOf(file.frontMatter);

  const stated = file.title ?? (headings[0]?.level === 1 ? headings[0].text : '');
  const title = (stated || nameIn(file) || posix.basename(slugOf(path)))
    .replace(/\s+/g, ' ')
    .slice(0, 2 * limits.title_characters)
    .toWellFormed();
  const wordingHash = createHash('sha256').update(`${title}\0${file.body.trim()}`).digest('hex');
  return { file, title, jsonSize, resultSize, wordingHash, linkedSlugs: linkedSlugs(path, file.body) };
}

/** What Docusaurus and VitePress call a page that has no title. */
function nameIn({ frontMatter }: DocumentFile): string | null {
  const hero = fieldOf(frontMatter, 'hero');
  return textOf(fieldOf(frontMatter, 'sidebar_label') ?? (isRecord(hero) ? (hero.name ?? hero.text) : null));
}

export const columnsOf = ({ file, title, jsonSize, wordingHash }: Digest): Partial<DocumentText> => ({
  title,
  type: file.type,
  tags: file.tags,
  front_matter: file.frontMatter,
  size: file.bytes.length,
  json_size: jsonSize,
  wording_hash: wordingHash,
});

function linkedSlugs(from: string, body: string): string[] {
  const slugs = linksOf(body).flatMap(({ url, kind }) => {
    const target = kind === 'link' ? documentPath.safeParse(resolveLink(from, url)?.path).data : undefined;
    return target ? slugOf(target) : [];
  });
  return [...new Set(slugs)];
}
