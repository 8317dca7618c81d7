import { Editor, type ChainedCommands, type JSONContent } from '@tiptap/core';
import { Placeholder } from '@tiptap/extensions';
import { closeHistory } from '@tiptap/pm/history';
import { DOMParser, Slice, type Node } from '@tiptap/pm/model';
import { EditorState, Selection } from '@tiptap/pm/state';
import type { Editable } from '$backend/platform/markdown/index';
import { tidyHtml } from '../pasted-html';
import { readClipboard } from '../pasting';
import type { Format, Listeners, Surface, Upload } from '../surface';
import { originOf, type Origin } from './origin';
import { extensions } from './schema';
import { writeMarkdown } from './write';

export const TABLE_TOOLS = [
  'addRowAfter',
  'addColumnAfter',
  'deleteRow',
  'deleteColumn',
  'deleteTable',
] as const;

const NAMES: Partial<Record<Format, string>> = {
  quote: 'blockquote',
  list: 'bulletList',
  numbers: 'orderedList',
};

/** Text that is no Markdown: an empty line parts paragraphs. */
const paragraphsOf = (text: string): JSONContent[] =>
  text.split(/\n{2,}/).map((paragraph) => ({
    type: 'paragraph',
    content: paragraph
      .split(/(\n)/)
      .flatMap((line) => (line === '\n' ? { type: 'hardBreak' } : line ? { type: 'text', text: line } : [])),
  }));

export class RichEditor implements Surface {
  private readonly editor: Editor;
  private opened: { source: string; origin?: Origin } = { source: '' };
  /** The Markdown of what is on show. */
  text = '';

  constructor(
    host: HTMLElement,
    attributes: Record<string, string>,
    listeners: Listeners & { onwrite: (text: string) => void },
  ) {
    this.editor = new Editor({
      element: host,
      extensions: [
        ...extensions,
        Placeholder.configure({ placeholder: attributes['aria-placeholder'] ?? '' }),
      ],
      injectCSS: false,
      // What is typed stays as typed, but for the start of a list or of code, where Backspace brings it back.
      enableInputRules: ['bulletList', 'orderedList', 'codeBlock'],
      enablePasteRules: false,
      editorProps: {
        attributes: { ...attributes, role: 'textbox', 'aria-multiline': 'true', class: 'prose compact' },
        transformPastedHTML: (html) => tidyHtml(html).innerHTML,
        clipboardTextParser: (text) => Slice.maxOpen(this.docOf(text.replace(/\r\n?/g, '\n')).content),
        handleDOMEvents: {
          // SvelteKit would follow a link that is being edited.
          click: (_, event) =>
            void (event.target instanceof Element && event.target.closest('a') && event.preventDefault()),
          // Ctrl or ⌘ with Enter sends the form, and adds no line.
          keydown: (_, { key, ctrlKey, metaKey }) => key === 'Enter' && (ctrlKey || metaKey),
          paste: (_, event) => this.paste(event, listeners),
          drop: (_, event) => this.drop(event, listeners),
        },
      },
      onUpdate: ({ transaction: { before, doc } }) => {
        if (before.firstChild?.content.size === 0 && doc.childCount > before.childCount) this.setCaretAnew();
        listeners.onwrite(this.write());
      },
      onTransaction: listeners.onchange,
    });
  }

  get element(): HTMLElement {
    return this.editor.view.dom;
  }

  destroy(): void {
    this.editor.destroy();
  }

  private docOf(plain: string): Node {
    return this.editor.schema.nodeFromJSON({ type: 'doc', content: paragraphsOf(plain) });
  }

  /** Shows a text as the server read it or, without that, as plain words. Undo starts afresh. */
  open(text: string, editable?: Editable): void {
    const { view, schema, state } = this.editor;
    const doc = editable ? schema.nodeFromJSON(editable) : this.docOf(text);
    this.opened = { source: text.replace(/\r\n?/g, '\n'), origin: editable && originOf(doc, editable) };
    view.updateState(EditorState.create({ doc, plugins: state.plugins, selection: Selection.atEnd(doc) }));
    this.text = editable ? text : this.write();
  }

  private write(): string {
    return (this.text = writeMarkdown(this.editor.state.doc, this.opened.source, this.opened.origin));
  }

  /** While a new text is on its way, typing would be into the old one. */
  async pausedFor<T>(work: Promise<T>): Promise<T> {
    const { isFocused } = this.editor;
    this.editor.setEditable(false, false);
    return work.finally(() => {
      if (this.editor.isDestroyed) return;
      this.editor.setEditable(true, false);
      if (isFocused) this.focus();
    });
  }

  focus(): void {
    this.editor.view.focus();
  }

  /** When blocks arrive above an empty first line, Chrome reports the caret in that line, but types at the top. */
  private setCaretAnew(): void {
    const { view } = this.editor;
    if (!view.hasFocus() || view.composing) return;
    getSelection()?.removeAllRanges();
    view.focus();
  }

  /** One step of undo, apart from what was typed just before. */
  private step(): ChainedCommands {
    return this.editor.chain().command(({ tr }) => Boolean(closeHistory(tr)));
  }

  private act(work: (step: ChainedCommands) => ChainedCommands): void {
    this.focus();
    work(this.step()).scrollIntoView().run();
    this.step().run();
  }

  private get isInCode(): boolean {
    return Boolean(this.editor.state.selection.$from.parent.type.spec.code);
  }

  private paste(event: ClipboardEvent, { onfiles }: Listeners): boolean {
    const pasted = event.clipboardData && readClipboard(event.clipboardData);
    if (!pasted || 'html' in pasted || (this.isInCode && !('files' in pasted))) return false;
    event.preventDefault();
    if ('files' in pasted) onfiles(pasted.files);
    else if ('text' in pasted || this.isActive('table'))
      this.editor.view.pasteText('text' in pasted ? pasted.text : pasted.log);
    else
      this.act((step) =>
        step.insertContent([
          { type: 'codeBlock', content: [{ type: 'text', text: pasted.log }] },
          { type: 'paragraph' },
        ]),
      );
    return true;
  }

  private drop(event: DragEvent, { onfiles }: Listeners): boolean {
    if (this.editor.view.dragging || !event.dataTransfer?.files.length) return false;
    event.preventDefault();
    const place = this.editor.view.posAtCoords({ left: event.clientX, top: event.clientY });
    if (place)
      this.editor.view.dispatch(
        this.editor.state.tr.setSelection(Selection.near(this.editor.state.doc.resolve(place.pos))),
      );
    onfiles([...event.dataTransfer.files]);
    return true;
  }

  isActive(name: Format): boolean {
    return (
      name !== 'undo' &&
      (this.editor.isActive(NAMES[name] ?? name) || (name === 'code' && this.editor.isActive('codeBlock')))
    );
  }

  format(name: Format): void {
    const { empty, $from, $to } = this.editor.state.selection;
    const selected = $from.doc.textBetween($from.pos, $to.pos, '\n', '\n');
    const commands: Record<Format, (step: ChainedCommands) => ChainedCommands> = {
      bold: (step) => step.toggleBold(),
      italic: (step) => step.toggleItalic(),
      heading: (step) => (this.isActive('heading') ? step.setParagraph() : step.setHeading({ level: 3 })),
      link: (step) => step,
      code: (step) => {
        if (this.isInCode || (empty && $from.parent.childCount === 0)) return step.toggleCodeBlock();
        if (!selected.includes('\n')) return step.toggleCode();
        return step.insertContent({ type: 'codeBlock', content: [{ type: 'text', text: selected }] });
      },
      quote: (step) => step.toggleBlockquote(),
      list: (step) => step.toggleBulletList(),
      numbers: (step) => step.toggleOrderedList(),
      table: (step) =>
        this.isActive('table')
          ? step
          : step.setTextSelection($to.pos).insertTable({ rows: 3, cols: 2, withHeaderRow: false }),
      undo: (step) => step,
    };
    if (name === 'undo') this.editor.commands.undo();
    this.act(commands[name]);
  }

  changeTable(tool: (typeof TABLE_TOOLS)[number]): void {
    this.act((step) => step[tool]());
  }

  get link(): string {
    return this.editor.getAttributes('link').href ?? '';
  }

  /** Links what is selected, or inserts the address. An empty one takes the link away. */
  setLink(href: string): void {
    const link = { type: 'link', attrs: { href, label: null } };
    if (!href) this.act((step) => step.extendMarkRange('link').unsetMark('link'));
    else if (this.editor.state.selection.empty && !this.link)
      this.act((step) => step.insertContent({ type: 'text', text: href, marks: [link] }));
    else this.act((step) => step.extendMarkRange('link').setMark(link.type, link.attrs));
  }

  beforeCaret(): string {
    const { empty, $from } = this.editor.state.selection;
    return empty && !this.isActive('code') && !this.isInCode ? ($from.nodeBefore?.text ?? '') : '';
  }

  replaceBeforeCaret(length: number, text: string): void {
    const { from } = this.editor.state.selection;
    this.act((step) => step.command(({ tr }) => Boolean(tr.insertText(text, from - length, from))));
  }

  caret(): { left: number; bottom: number } {
    return this.editor.view.coordsAtPos(this.editor.state.selection.from);
  }

  insertUpload({ kind, filename, url }: Upload): void {
    const address = new URL(url).pathname;
    const file =
      kind === 'image'
        ? { type: 'image', attrs: { src: address, alt: filename } }
        : { type: 'text', text: filename, marks: [{ type: 'link', attrs: { href: address } }] };
    const { $to } = this.editor.state.selection;
    const lines = [{ type: 'paragraph', content: [file] }, { type: 'paragraph' }];
    // On a line of its own, below the block that is being written. In a table, that is below the table.
    const depth = this.isActive('table') ? 1 : $to.depth;
    const isEmptyLine = depth === $to.depth && $to.parent.childCount === 0;
    this.step()
      .insertContentAt(depth === 0 || isEmptyLine ? $to.pos : $to.after(depth), lines)
      .run();
  }

  replaceUpload(id: string, by: string): void {
    const { tr, doc } = this.editor.state;
    doc.descendants((node, at) => {
      const link = node.marks.find(({ attrs }) => attrs.href?.includes(id));
      if (link)
        tr.addMark(at, at + node.nodeSize, link.type.create({ href: link.attrs.href.replace(id, by) }));
    });
    this.editor.view.dispatch(tr);
  }

  appendQuote(html: HTMLElement): void {
    const { doc, schema } = this.editor.state;
    const quote: JSONContent[] = DOMParser.fromSchema(schema).parse(html).content.toJSON();
    const to = doc.content.size;
    const from = doc.lastChild?.content.size === 0 ? to - doc.lastChild.nodeSize : to;
    this.act((step) => step.insertContentAt({ from, to }, [...quote, { type: 'paragraph' }]));
  }
}
