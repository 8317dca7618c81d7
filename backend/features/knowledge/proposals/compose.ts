import { isDeepStrictEqual } from 'node:util';
import {
  classificationAfter,
  editDocumentFile,
  fieldOf,
  isLowered,
  moreGuarded,
  type Classification,
  type DocumentFile,
  type FrontMatter,
  type LoadedDocument,
} from '../../documents/store/index.js';

/** The file with this body and these fields. What does not change keeps its form, so that it makes no hunk. */
export function composeFile(base: DocumentFile | undefined, fields: FrontMatter, body: string): string {
  const changes = Object.entries(fields).filter(
    ([name, value]) =>
      value !== undefined && !isDeepStrictEqual(value, fieldOf(base?.frontMatter ?? {}, name) ?? null),
  );
  if (changes.length > 0) return editDocumentFile(base?.text ?? '', Object.fromEntries(changes), body);
  const text = base?.text.replace(/\r\n?/g, '\n') ?? '';
  const head = text.slice(0, text.length - (base?.body.length ?? 0));
  return /[-+]$/.test(head) ? `${head}\n\n${body}` : head + body;
}

/** Agents and browsers write plain line feeds. Against a file from Windows, that must not change every line. */
export function inStyleOf(base: DocumentFile | undefined, text: string): string {
  if (!base) return text;
  const mark = base.text.startsWith('\uFEFF') && !text.startsWith('\uFEFF') ? '\uFEFF' : '';
  const isWindows = base.text.includes('\r\n') && !/(?<!\r)\n/.test(base.text);
  return mark + (isWindows ? text.replace(/\r?\n/g, '\r\n') : text);
}

/** Front matter lowers only where its own line is lowered, so an untouched or raised one never undoes a reviewer's choice. */
export function classificationOf(file: DocumentFile, current: LoadedDocument | undefined): Classification {
  const [before, after] = [current?.file.classification, file.classification];
  if (!current || !before || !after) return classificationAfter(after, current?.classification);
  if (before === after) return current.classification;
  return isLowered(before, after) ? after : moreGuarded(after, current.classification);
}

/** A title as the name of a file, in any script. */
export function fileNameOf(title: string): string {
  const words =
    title
      .normalize('NFKC')
      .toLowerCase()
      .match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
  return [...words.join('-')].slice(0, 50).join('').replace(/-$/, '') || 'untitled';
}
