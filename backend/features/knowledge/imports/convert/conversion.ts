import type { Config } from '../../../../platform/config/index.js';

export const FORMATS = ['pdf', 'docx', 'pptx', 'html', 'md', 'txt'] as const;
export type Format = (typeof FORMATS)[number];

export interface Source {
  format: Format;
  bytes: Uint8Array;
  /** Where a crawled page came from, so that its links stay whole. */
  url?: string;
  charset?: string;
}

export type ConversionLimits = Config['imports'];

export interface Converted {
  markdown: string;
  title?: string;
  /** A Markdown source's own. */
  frontMatter?: Record<string, unknown>;
  /** The addresses that a web page links to. */
  links?: string[];
  /** Pages of a PDF that hold no text, from 1. */
  blankPages?: number[];
  leftOut?: Set<Omission>;
}

/** What a source may hold that Markdown cannot. Each has the warning `imports:problem.left_out_<name>`. */
export type Omission = 'pictures' | 'charts' | 'objects' | 'comments' | 'margins' | 'hidden';

export interface Part {
  /** The heading that a part of a split source starts with. */
  heading?: string;
  markdown: string;
}

export interface Conversion extends Omit<Converted, 'markdown'> {
  parts: Part[];
}

export type ConversionReason =
  | 'scanned'
  | 'encrypted'
  | 'damaged'
  | 'wrong_format'
  | 'not_text'
  | 'bad_front_matter'
  | 'empty'
  | 'expands_too_far'
  | 'too_many_parts'
  | 'out_of_memory'
  | 'too_slow';

export class ConversionFailure extends Error {
  constructor(
    readonly reason: ConversionReason,
    readonly detail = '',
  ) {
    super(`Conversion failed: ${reason}`);
  }
}

export interface ConversionRequest {
  source: Source;
  limits: ConversionLimits;
}

export type ConversionReply = { conversion: Conversion } | { failure: ConversionReason; detail?: string };

const ALIASES: Record<string, Format> = { htm: 'html', markdown: 'md' };

export function formatOf(filename: string): Format | undefined {
  const extension = /\.(\w+)$/.exec(filename)?.[1]?.toLowerCase() ?? '';
  return FORMATS.find((format) => format === extension || format === ALIASES[extension]);
}
