import type { StateCore, Token } from 'markdown-it';

const TASK = /^\[([ xX])\] (?=\S)/;

/** Turns list items that start with [ ] or [x] into checkboxes, labelled by their own text. */
export function markTasks(state: StateCore): void {
  const markup = (html: string): Token =>
    Object.assign(new state.Token('own_markup', '', 0), { markup: html });

  state.tokens.forEach((item, index) => {
    const inline = state.tokens[index + 2];
    if (item.type !== 'list_item_open' || inline?.type !== 'inline') return;
    const [first, ...rest] = inline.children ?? [];
    const task = TASK.exec(inline.content);
    if (!task || !first?.content.startsWith(task[0])) return;

    first.content = first.content.slice(task[0].length);
    item.attrSet('class', 'task');
    const box = `<label><input type="checkbox" disabled${task[1] === ' ' ? '' : ' checked'}>`;
    inline.children = [markup(box), first, ...rest, markup('</label>')];
  });
}
