import { getSchema } from '@tiptap/core';
import { DOMParser } from '@tiptap/pm/model';
import { on } from 'svelte/events';
import caretIn from 'textarea-caret';
import { readClipboard } from './pasting';
import { extensions } from './rich/schema';
import { codeBlock, writeMarkdown } from './rich/write';
import type { Format, Listeners, Surface, Upload } from './surface';

const markdownOf = (html: HTMLElement): string =>
  writeMarkdown(DOMParser.fromSchema(getSchema(extensions)).parse(html));

const AROUND: Partial<Record<Format, [before: string, after: string]>> = {
  bold: ['**', '**'],
  italic: ['*', '*'],
  link: ['[', '](https://)'],
  code: ['`', '`'],
};
const BEFORE_LINES: Partial<Record<Format, string>> = {
  heading: '### ',
  quote: '> ',
  list: '- ',
  numbers: '1. ',
};
const TABLE = '|  |  |\n| --- | --- |\n|  |  |';

export class MarkdownBox implements Surface {
  private readonly stops: (() => void)[];

  constructor(
    readonly element: HTMLTextAreaElement,
    private readonly listeners: Listeners,
  ) {
    this.stops = [
      ...['input', 'click', 'keyup'].map((name) => on(element, name, listeners.onchange)),
      on(element, 'paste', (event) => this.paste(event)),
      on(
        element,
        'dragover',
        (event) => void (event.dataTransfer?.types.includes('Files') && event.preventDefault()),
      ),
      on(element, 'drop', (event) => {
        if (!event.dataTransfer?.files.length) return;
        event.preventDefault();
        listeners.onfiles([...event.dataTransfer.files]);
      }),
    ];
  }

  destroy(): void {
    for (const stop of this.stops) stop();
  }

  /** Only this command joins the browser's own undo. It types wherever the focus is. */
  private type(text: string, start = this.element.selectionStart, end = this.element.selectionEnd): void {
    this.element.focus();
    this.element.setSelectionRange(start, end);
    document.execCommand('insertText', false, text);
  }

  private typeBlock(
    text: string,
    start = this.element.selectionStart,
    end = this.element.selectionEnd,
  ): void {
    const before = this.element.value.slice(0, start);
    const above = /(?:^|\n\n)$/.test(before) ? '' : before.endsWith('\n') ? '\n' : '\n\n';
    this.type(`${above}${text}\n\n`, start, end);
  }

  private get before(): string {
    return this.element.value.slice(0, this.element.selectionStart);
  }

  private get line(): string {
    return this.before.slice(this.before.lastIndexOf('\n') + 1);
  }

  private get isInCode(): boolean {
    return (this.before.match(/^ *```/gm)?.length ?? 0) % 2 === 1 || this.line.split('`').length % 2 === 0;
  }

  private paste(event: ClipboardEvent): void {
    const pasted = event.clipboardData && readClipboard(event.clipboardData);
    if (!pasted || 'text' in pasted || (this.isInCode && !('files' in pasted))) return;
    event.preventDefault();
    if ('files' in pasted) return this.listeners.onfiles(pasted.files);
    const text = 'log' in pasted ? codeBlock(pasted.log) : markdownOf(pasted.html);
    if (text.includes('\n')) this.typeBlock(text);
    else this.type(text);
  }

  format(name: Format): void {
    const { selectionStart: start, selectionEnd: end, value } = this.element;
    const selected = value.slice(start, end);
    const isBlock = name === 'code' && (!selected || selected.includes('\n'));
    const [around, sign] = [
      isBlock ? [`${this.line ? '\n' : ''}\`\`\`\n`, '\n```\n'] : AROUND[name],
      BEFORE_LINES[name],
    ];
    if (around) {
      const [before = '', after] = around;
      // A double click also selects the space after a word, which would undo the stars.
      const words = selected.trimEnd();
      this.type(before + words + after, start, start + words.length);
      this.element.setSelectionRange(start + before.length, start + before.length + words.length);
    } else if (sign) this.type((this.line + selected).replace(/^/gm, sign), start - this.line.length, end);
    else if (name === 'table') this.typeBlock(TABLE, end, end);
    else {
      this.element.focus();
      document.execCommand('undo');
    }
  }

  beforeCaret(): string {
    return this.isInCode || this.element.selectionStart !== this.element.selectionEnd ? '' : this.line;
  }

  replaceBeforeCaret(length: number, text: string): void {
    this.type(text, this.element.selectionStart - length);
  }

  caret(): { left: number; bottom: number } {
    const [box, { left, top, height }] = [
      this.element.getBoundingClientRect(),
      caretIn(this.element, this.element.selectionEnd),
    ];
    return { left: box.left + left, bottom: box.top + top + (height || 20) - this.element.scrollTop };
  }

  insertUpload({ markdown }: Upload): void {
    const { selectionEnd: caret, value } = this.element;
    this.keepingFocus(() =>
      this.type(`${caret === 0 || value[caret - 1] === '\n' ? '' : '\n'}${markdown}\n`, caret),
    );
  }

  replaceUpload(id: string, by: string): void {
    this.type(this.element.value.replaceAll(id, by), 0, this.element.value.length);
  }

  appendQuote(html: HTMLElement): void {
    const { length } = this.element.value;
    this.typeBlock(markdownOf(html), length, length);
  }

  /** An upload ends when it will, and its writer may by then be in another field. */
  private keepingFocus(work: () => void): void {
    const focused = document.activeElement;
    work();
    if (focused instanceof HTMLElement && focused.matches('input, textarea, [contenteditable]'))
      focused.focus();
  }
}
