import type { Result } from '$lib/api';

export const FORMATS = [
  'bold',
  'italic',
  'heading',
  'link',
  'code',
  'quote',
  'list',
  'numbers',
  'table',
  'undo',
] as const;
export type Format = (typeof FORMATS)[number];

export type Upload = Result<'attachment_upload'>;

export interface Listeners {
  /** The text or the caret has moved. */
  onchange: () => void;
  onfiles: (files: File[]) => void;
}

/** Where one writes: the Markdown box, or the rich editor. Each of its changes can be undone. */
export interface Surface {
  readonly element: HTMLElement;
  format(name: Format): void;
  /** The line up to the caret. In code, where nothing is completed, it is empty. */
  beforeCaret(): string;
  replaceBeforeCaret(length: number, text: string): void;
  /** The caret's lower end, in the window. */
  caret(): { left: number; bottom: number };
  insertUpload(upload: Upload): void;
  replaceUpload(id: string, by: string): void;
  /** Adds a <blockquote> at the end, and a line to write in. */
  appendQuote(html: HTMLElement): void;
  destroy(): void;
}
