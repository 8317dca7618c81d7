import { hash } from 'node:crypto';
import type { Element } from 'hast';
import type { Notes } from '../parser.js';
import type { Sample } from '../typeset-worker.js';
import { Nesting } from './nesting.js';

export interface Unshown {
  construct: string;
  line: number;
}

export interface Typesetting {
  sample: Sample;
  /** It holds the sample as plain text, until the typesetter has something better. */
  holder: Element;
  /** The class of each marked line, counted from 0. */
  marks?: Map<number, string>;
}

/** A text's tree while it is built, and what was met on the way. Lines are counted from 0. */
export class Draft extends Nesting {
  line = 0;
  readonly links: { element: Element; line: number }[] = [];
  readonly headings: { element: Element; line: number; id?: string }[] = [];
  /** The elements that their author gave an id. */
  readonly targets: Element[] = [];
  readonly mentions = new Set<string>();
  readonly code: { start: number; end: number }[] = [];
  readonly typesettings: Typesetting[] = [];
  readonly unshown: Unshown[] = [];
  /** Comments, and what else is left out of the page. */
  readonly unseen: string[] = [];
  /** What the page adds to the author's words. */
  readonly furniture = new Set<Element>();
  private readonly counts = new Map<string, number>();
  private digest?: string;
  private lines?: string[];

  constructor(
    readonly source: string,
    readonly notes: Notes,
  ) {
    super();
  }

  /** Markdown counts the line below a quotation as part of it, but that is where people reply. */
  get isQuoting(): boolean {
    if (!this.isInside('blockquote')) return false;
    this.lines ??= this.source.split(/\r\n?|\n/);
    return !!this.find('blockquote') || /^[\s\d.)*+-]*>/.test(this.lines[this.line] ?? '');
  }

  /** 1 the first time that it is asked of a kind, then 2. */
  count(kind: string): number {
    const count = (this.counts.get(kind) ?? 0) + 1;
    this.counts.set(kind, count);
    return count;
  }

  /** A name that no other text on the page uses. */
  ownName(name: string): string {
    this.digest ??= hash('sha1', this.source).slice(0, 6);
    return `${name}-${this.digest}`;
  }

  cannotShow(construct: string): void {
    this.unshown.push({
      construct: construct.replace(/\s+/g, ' ').slice(0, 80).toWellFormed(),
      line: this.line,
    });
  }
}
