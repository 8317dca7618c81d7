// What the rich editor can hold: what Markdown can say, and nothing else.
import { Node, type AnyExtension, type NodeViewRenderer } from '@tiptap/core';
import { Image } from '@tiptap/extension-image';
import { Table, TableCell, TableRow } from '@tiptap/extension-table';
import { StarterKit } from '@tiptap/starter-kit';

export const isLinkable = (address: string): boolean => /^(?:https?:|mailto:|[/#?]|\.\.\/)/i.test(address);

/** The page loads no picture from another site. */
export const isOnSite = (address: string): boolean =>
  /^\/(?![/\\])/.test(address) || address.startsWith(`${location.origin}/`);

/** The name of the definition that a link or picture refers to. */
const label = { default: null, rendered: false, parseHTML: () => null };

/** Markdown that the editor cannot show. It is edited as source, and written as it stands. */
const Markup = Node.create({
  name: 'markup',
  group: 'block',
  content: 'text*',
  marks: '',
  code: true,
  defining: true,
  parseHTML: () => [{ tag: 'pre.markup', preserveWhitespace: 'full', priority: 60 }],
  renderHTML: () => ['pre', { class: 'markup' }, 0],
});

/** The same within a line, such as a formula or a tag. */
const Kept = Node.create({
  name: 'kept',
  group: 'inline',
  inline: true,
  atom: true,
  addAttributes: () => ({ source: { default: '' }, shown: { default: null } }),
  parseHTML: () => [{ tag: 'span[source]' }],
  renderText: ({ node: { attrs } }) => attrs.shown ?? attrs.source,
  renderHTML({ node: { attrs }, HTMLAttributes }) {
    if (attrs.shown) return ['span', HTMLAttributes, attrs.shown];
    const src = /^<img\s(?:[^>]*\s)?src="([^"]+)"/i.exec(attrs.source)?.[1];
    if (src && isOnSite(src)) return ['span', HTMLAttributes, ['img', { src, alt: '' }]];
    return ['span', { ...HTMLAttributes, class: 'markup' }, attrs.source];
  },
});

const Picture = Image.extend({
  addAttributes: () => ({ src: { default: '' }, alt: { default: '' }, title: { default: null }, label }),
  parseHTML: () => [{ tag: 'img[src]' }, { tag: 'span.picture[src]' }],
  renderHTML: ({ node: { attrs }, HTMLAttributes }) =>
    isOnSite(attrs.src)
      ? ['img', HTMLAttributes]
      : ['span', { ...HTMLAttributes, class: 'picture' }, attrs.alt || attrs.src],
}).configure({ inline: true });

const listItemView: NodeViewRenderer = ({ node, view, getPos }) => {
  const dom = document.createElement('li');
  if (node.attrs.value !== null) dom.value = node.attrs.value;
  if (node.attrs.checked === null) return { dom, contentDOM: dom };
  const box = Object.assign(document.createElement('input'), {
    type: 'checkbox',
    checked: node.attrs.checked,
    ariaLabel: node.textContent,
    contentEditable: 'false',
    onchange: () => view.dispatch(view.state.tr.setNodeAttribute(getPos() ?? 0, 'checked', box.checked)),
  });
  const contentDOM = document.createElement('div');
  dom.className = 'task';
  dom.append(box, contentDOM);
  return { dom, contentDOM, stopEvent: ({ target }) => target === box };
};

const ADJUSTMENTS: Record<string, (extension: AnyExtension) => AnyExtension> = {
  code: (code) => code.extend({ excludes: 'code' }),
  link: (link) =>
    link.extend({
      inclusive: false,
      addAttributes: () => ({ href: { default: '' }, title: { default: null }, label }),
    }),
  listItem: (item) =>
    (item as Node).extend({
      content: 'block+',
      addAttributes: () => ({
        value: { default: null, keepOnSplit: false },
        checked: { default: null, keepOnSplit: false },
      }),
      addNodeView: () => listItemView,
      addKeyboardShortcuts() {
        // Anywhere but at an item's start, Tab leaves the editor.
        const atStart = (): boolean => this.editor.state.selection.$from.parentOffset === 0;
        return {
          Enter: () => this.editor.commands.splitListItem('listItem'),
          Tab: () => atStart() && this.editor.commands.sinkListItem('listItem'),
          'Shift-Tab': () => atStart() && this.editor.commands.liftListItem('listItem'),
        };
      },
    }),
};

const Basics = StarterKit.extend({
  addExtensions() {
    return (this.parent?.() ?? []).map((extension) => ADJUSTMENTS[extension.name]?.(extension) ?? extension);
  },
}).configure({
  underline: false,
  link: {
    openOnClick: false,
    isAllowedUri: isLinkable,
    // README.md is a file's name.
    shouldAutoLink: (typed) => /^https?:\/\//i.test(typed),
  },
});

// Markdown's table has no merged cells or widths, and its first row is always the header.
const tables = [
  Table.extend({
    renderHTML: () => ['div', { class: 'table' }, ['table', ['tbody', 0]]],
    addNodeView: () => null,
    addKeyboardShortcuts() {
      // In the last cell, Tab leaves the editor and adds no row.
      return { ...this.parent?.(), Tab: () => this.editor.commands.goToNextCell() };
    },
  }),
  TableRow.extend({ content: 'tableCell*' }),
  TableCell.extend({
    content: 'paragraph+',
    addAttributes: () => ({
      colspan: { default: 1, rendered: false, parseHTML: () => 1 },
      rowspan: { default: 1, rendered: false, parseHTML: () => 1 },
      colwidth: { default: null, rendered: false },
      align: { default: null },
    }),
    parseHTML: () => [{ tag: 'td' }, { tag: 'th' }],
  }),
];

export const extensions: AnyExtension[] = [Basics, Picture, Markup, Kept, ...tables];
