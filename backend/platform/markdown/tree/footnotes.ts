import type { Element } from 'hast';
import type { Token } from 'markdown-it';
import type { Draft } from './draft.js';
import { classed, element, text } from './nodes.js';

/** The tokens of the text itself, and those of each note by its label. */
export function separateNotes(tokens: Token[]): { body: Token[]; notes: Map<string, Token[]> } {
  const body: Token[] = [];
  const notes = new Map<string, Token[]>();
  const filling = [body];
  for (const token of tokens) {
    if (token.type === 'footnote_reference_open') {
      const label = String(token.meta?.label);
      const note = notes.get(label) ?? [];
      notes.set(label, note);
      filling.push(note);
    } else if (token.type === 'footnote_reference_close') filling.pop();
    else filling.at(-1)?.push(token);
  }
  return { body, notes };
}

export function addNoteMark(draft: Draft, { meta }: Token): void {
  const number = Number(meta?.id) + 1;
  const id = meta?.subId ? undefined : draft.ownName(`fnref${number}`);
  const link = element('a', { href: `#${draft.ownName(`fn${number}`)}`, id }, [text(`[${number}]`)]);
  const mark = element('sup', {}, draft.isInside('a') ? link.children : [link]);
  draft.furniture.add(mark);
  draft.add(mark);
}

/** Those that the text refers to come first, in its order. One that it forgot is still shown. */
export function addNotes(draft: Draft, notes: Map<string, Token[]>, add: (tokens: Token[]) => void): void {
  const used = draft.notes.footnotes?.list ?? [];
  if (used.length + notes.size === 0) return;
  draft.closeAll();
  const list = classed('ol', 'footnotes');
  draft.add(list);
  const addNote = (tokens: Token[] = [], label?: string): Element => {
    const item = element('li', {}, label ? [text(`[^${label}]:`)] : []);
    list.children.push(item);
    draft.closeAll();
    draft.enter(item);
    add(tokens);
    return item;
  };

  used.forEach(({ label = '', tokens }, index) => {
    const item = addNote(tokens ?? notes.get(label));
    notes.delete(label);
    item.properties.id = draft.ownName(`fn${index + 1}`);
    const back = element('a', { href: `#${draft.ownName(`fnref${index + 1}`)}` }, [text('↩\ufe0e')]);
    draft.furniture.add(back);
    const last = item.children.at(-1);
    (last?.type === 'element' && last.tagName === 'p' ? last : item).children.push(text(' '), back);
  });
  for (const [label, tokens] of notes) addNote(tokens, label);
}
