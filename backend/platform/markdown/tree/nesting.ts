import type { Element, ElementContent } from 'hast';
import { BLOCKS } from '../syntax/tag.js';
import { element, text } from './nodes.js';

const DEEPEST = 150;
const ROW_GROUPS = ['tbody', 'thead', 'tfoot'];
/** Where an element has to stand. The first is made if there is none. */
const PARENTS = new Map(
  Object.entries({
    li: ['ul', 'ol'],
    dt: ['dl'],
    dd: ['dl'],
    rt: ['ruby'],
    rp: ['ruby'],
    caption: ['table'],
    thead: ['table'],
    tbody: ['table'],
    tfoot: ['table'],
    tr: ROW_GROUPS,
    th: ['tr'],
    td: ['tr'],
  }),
);
const TABLE_FRAME = new Set(['table', ...ROW_GROUPS, 'tr']);
const TABLE_PARTS = new Set([...ROW_GROUPS, 'caption', 'tr', 'th', 'td']);

export const isHeading = (name: string): boolean => /^h[1-6]$/.test(name);

/** Such an element ends with its parent, or with the next of its kind. */
export const endsUnasked = (name: string): boolean => PARENTS.has(name);

export interface Opened {
  element: Element;
  /** The tag or mark that ends it, if its author has to write one. */
  closer?: string;
}

/**
 * Grows a tree that a browser reads back as it is, whatever order the tags come in. One that a browser had to
 * mend could end the elements of the page around it. hast-util-raw overflows the stack on 3,000 `<div>`.
 */
export class Nesting {
  readonly root = element('div');
  /** The pictures and headings that stand in a link, and so can hold none. */
  readonly linked = new Set<ElementContent>();
  /** About how many characters its tags take. */
  weight = 0;
  private readonly stack: Opened[] = [];

  get current(): Element {
    return this.stack.at(-1)?.element ?? this.root;
  }

  get isFull(): boolean {
    return this.stack.length >= DEEPEST;
  }

  isInside(...names: string[]): boolean {
    return this.innermost((name) => names.includes(name)) >= 0;
  }

  find(closer: string): Opened | undefined {
    return this.stack.findLast((opened) => opened.closer === closer);
  }

  /** False for such as an <li> outside any list that was begun with a tag. */
  hasPlaceFor(name: string): boolean {
    const parents = name === 'source' ? ['picture'] : TABLE_PARTS.has(name) ? ['table'] : PARENTS.get(name);
    return !parents || parents.some((parent) => this.find(parent));
  }

  addText(value: string): void {
    if (value === '' || (TABLE_FRAME.has(this.current.tagName) && value.trim() === '')) return;
    const last = this.current.children.at(-1);
    if (last?.type === 'text') last.value += value;
    else this.add(text(value));
  }

  add(node: ElementContent): void {
    const name = node.type === 'element' ? node.tagName : '';
    this.makeRoomFor(name);
    if (name) this.weight += name.length + 5;
    if ((name === 'img' || isHeading(name)) && this.isInside('a')) this.linked.add(node);
    // What scrolls sideways must be reachable by keyboard.
    this.current.children.push(
      name === 'table' ? element('div', { className: ['table'], tabIndex: 0 }, [node]) : node,
    );
  }

  open(node: Element, closer?: string): Opened {
    this.add(node);
    return this.enter(node, closer);
  }

  /** Goes into an element that has been added as part of another. */
  enter(node: Element, closer?: string): Opened {
    const opened = { element: node, closer };
    this.stack.push(opened);
    return opened;
  }

  /** Ends it and all inside it, unless it has ended already. */
  close(opened: Opened | undefined): void {
    if (opened) this.closeFrom(this.stack.lastIndexOf(opened));
  }

  closeAll(): void {
    this.closeFrom(0);
  }

  makeRoomFor(name: string): void {
    const parents = PARENTS.get(name);
    if (parents) return this.goTo(parents, TABLE_PARTS.has(name));
    if (BLOCKS.has(name)) this.closeFrom(this.innermost((open) => open === 'p'));
    if (isHeading(name)) this.closeFrom(this.innermost(isHeading));
    if (TABLE_FRAME.has(this.current.tagName)) this.open(element('td'));
  }

  private goTo(parents: string[], withinTable: boolean): void {
    const at = this.innermost((name) => parents.includes(name) || (withinTable && name === 'table'));
    if (at >= 0 && parents.includes(this.stack[at]?.element.tagName ?? '')) this.stack.length = at + 1;
    else this.open(element(parents[0] ?? ''));
  }

  private innermost(matches: (name: string) => boolean): number {
    return this.stack.findLastIndex((opened) => matches(opened.element.tagName));
  }

  private closeFrom(at: number): void {
    if (at >= 0) this.stack.length = at;
  }
}
