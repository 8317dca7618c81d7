import { isUtf8 } from 'node:buffer';
import { Invalid, ValidationFailed } from '../../../core/index.js';
import { CLASSIFICATIONS, type Classification } from './classification.js';
import { fieldOf, splitFrontMatter, textOf, type FrontMatter } from './front-matter.js';
import { plainLines } from './hunks.js';

export interface DocumentFile {
  bytes: Buffer;
  /** The whole file, as it is stored. */
  text: string;
  frontMatter: FrontMatter;
  /** What follows the front matter, with plain line feeds. */
  body: string;
  /** These four are what the front matter states. */
  title: string | null;
  type: string | null;
  tags: string[];
  classification: Classification | null;
}

/** Reads Markdown with or without front matter, or refuses it with the cause. */
export function readDocumentFile(content: string | Uint8Array): DocumentFile {
  const bytes = Buffer.from(content);
  if (!isUtf8(bytes)) throw new Invalid('body', 'documents:not_utf8');
  if (bytes.includes(0)) throw new Invalid('body', 'documents:nul');
  const text = bytes.toString();
  return fileOf(bytes, text, splitFrontMatter(text));
}

/** What was stored always opens: front matter that an earlier release took for prose stays prose. */
export function readStoredFile(bytes: Buffer): DocumentFile {
  try {
    return readDocumentFile(bytes);
  } catch (error) {
    if (!(error instanceof ValidationFailed)) throw error;
    const text = bytes.toString();
    return fileOf(bytes, text, { frontMatter: {}, body: plainLines(text) });
  }
}

function fileOf(
  bytes: Buffer,
  text: string,
  { frontMatter, body }: Pick<DocumentFile, 'frontMatter' | 'body'>,
): DocumentFile {
  return {
    bytes,
    text,
    frontMatter,
    body,
    title: textOf(fieldOf(frontMatter, 'title')),
    type: textOf(fieldOf(frontMatter, 'type')),
    tags: tagsOf(fieldOf(frontMatter, 'tags')),
    classification: classificationOf(fieldOf(frontMatter, 'classification')),
  };
}

function tagsOf(value: unknown): string[] {
  const written: unknown[] = Array.isArray(value) ? value : (textOf(value)?.split(/[,，、]/) ?? []);
  return [...new Set(written.flatMap((tag) => textOf(tag) ?? []))];
}

function classificationOf(value: unknown): Classification | null {
  if (value === undefined || value === null || value === '') return null;
  const known = CLASSIFICATIONS.find((name) => name === textOf(value)?.toLowerCase());
  if (known) return known;
  // Passing over a misspelt one would show the document to more people than its author meant.
  throw new Invalid('classification', 'documents:bad_classification', { values: CLASSIFICATIONS.join(', ') });
}
