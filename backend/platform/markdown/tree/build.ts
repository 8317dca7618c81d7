import type { Element } from 'hast';
import type { Token } from 'markdown-it';
import type { Locale } from '../../i18n.js';
import { decodeEntities, parse, parseInline } from '../parser.js';
import type { SlashOptions } from '../syntax/material.js';
import { isHtml, tagAt } from '../syntax/tag.js';
import { isKnownBox, openBox, openTab } from './boxes.js';
import { addCodeBlock, addFormula } from './code.js';
import { Draft } from './draft.js';
import { addNoteMark, addNotes, separateNotes } from './footnotes.js';
import type { Opened } from './nesting.js';
import { element, text } from './nodes.js';
import { keepMentionedTags, tagsWrittenIn } from './pairing.js';
import { addTag, setAddress, setTarget } from './tags.js';
import { addWords } from './words.js';

const TASK = /^\[([ xX])\] (?=\S)/;

/** What a text says, as a tree that the page, the plain text and the lists of links and headings all come from. */
export function buildTree(source: string, forum: boolean, locale?: Locale): Draft {
  const draft = new Draft(source, { forum, locale });
  const tokens = parse(source, draft.notes);
  if (forum && source.includes('<')) keepMentionedTags(tokens);
  const builder = new Builder(draft, tagsWrittenIn(tokens));
  const { body, notes } = separateNotes(tokens);
  builder.add(body);
  addNotes(draft, notes, (note) => builder.add(note));
  return draft;
}

const wordsOf = (tokens: Token[] | null): string =>
  (tokens ?? [])
    .map((token) => (token.type.endsWith('break') ? ' ' : token.type === 'unseen' ? '' : token.content))
    .join('');

const titleOf = (token: Token): string | undefined => token.attrGet('title')?.toString();

class Builder {
  /** What Markdown's own tokens have opened. They come in pairs, whatever the tags between them do. */
  private readonly opened: (Opened | undefined)[] = [];
  private inBlock = false;

  constructor(
    private readonly draft: Draft,
    private readonly written: Set<string>,
  ) {}

  add(tokens: Token[]): void {
    const { draft } = this;
    tokens.forEach((token, index) => {
      if (token.map) draft.line = token.map[0];
      if (token.nesting > 0) this.opened.push(this.open(token, tokens, index));
      else if (token.nesting < 0) this.close(token);
      else this.addLeaf(token);
    });
  }

  private close({ type }: Token): void {
    const opened = this.opened.pop();
    this.draft.close(opened);
    const { children } = this.draft.current;
    // Such as a paragraph that held only a comment.
    if (
      type === 'paragraph_close' &&
      opened?.element.children.length === 0 &&
      children.at(-1) === opened.element
    )
      children.pop();
  }

  private open(token: Token, tokens: Token[], index: number): Opened | undefined {
    const { draft } = this;
    if (token.hidden && draft.current.children.length > 0) draft.addText('\n');
    if (token.hidden || draft.isFull) return;
    if (token.type === 'box_open') return this.openBox(token);
    if (token.type === 'tab_open')
      return openTab(draft, wordsOf(parseInline(token.content, draft.notes)), token.markup.includes('+'));
    if (token.tag === 'a' && draft.isInside('a')) return;

    const node = element(token.tag, { title: titleOf(token), start: token.attrGet('start') ?? undefined });
    if (token.tag === 'li') node.properties.value = token.attrGet('value')?.toString();
    const side = token.attrGet('style');
    if (side) node.properties.align = String(side).replace('text-align:', '');
    if (token.tag === 'a') setAddress(draft, node, String(token.attrGet('href')));
    if (token.type === 'heading_open')
      draft.headings.push({ element: node, line: draft.line, id: token.info });
    if (token.type === 'list_item_open' && tokens[index + 1]?.type === 'paragraph_open')
      markTask(node, tokens[index + 2]);
    return draft.open(node);
  }

  private openBox({ info: kind, content, markup }: Token, closer?: string): Opened {
    const title = content ? () => this.add(parseInline(content, this.draft.notes)) : undefined;
    const folding = { folds: markup.startsWith('?'), unfolded: markup.endsWith('+') };
    return openBox(this.draft, { kind, title: markup === 'untitled' ? null : title, ...folding }, closer);
  }

  private openSlashes({ info, content, markup, meta }: Token): void {
    const { draft } = this;
    const { style, isChosen } = meta as SlashOptions;
    if (draft.isFull) return draft.addText(content);
    if (info === 'tab')
      return void openTab(draft, wordsOf(parseInline(content, draft.notes)), isChosen, markup);
    const kind = style ?? (info === 'admonition' ? 'note' : info);
    if (!isKnownBox(kind) && !style) draft.cannotShow(`${markup} ${info}`);
    const title = content ? () => this.add(parseInline(content, draft.notes)) : undefined;
    openBox(draft, { kind, title, folds: info === 'details', unfolded: isChosen }, markup);
  }

  private closeSlashes({ markup }: Token): void {
    const opened = this.draft.find(markup);
    if (opened) this.draft.close(opened);
    else this.draft.add(element('p', {}, [text(markup)]));
  }

  private addLeaf(token: Token): void {
    const { draft } = this;
    const { content } = token;
    switch (token.type) {
      case 'inline':
        return this.addInline(token);
      case 'text':
        return addWords(draft, content);
      case 'softbreak':
      case 'hardbreak':
        if (token.type === 'hardbreak' || (draft.notes.forum && !this.inBlock)) draft.add(element('br'));
        draft.line++;
        return draft.addText('\n');
      case 'code_inline':
        return draft.add(element('code', {}, [text(content)]));
      case 'fence':
      case 'code_block':
        return addCodeBlock(draft, token);
      case 'formula':
        return addFormula(draft, content, token.block);
      case 'hr':
        return draft.add(element('hr'));
      case 'image': {
        const image = element('img', { alt: wordsOf(token.children), title: titleOf(token) });
        setAddress(draft, image, String(token.attrGet('src')));
        return draft.add(image);
      }
      case 'footnote_ref':
        return addNoteMark(draft, token);
      case 'tag':
        return this.addTag(content);
      case 'preformatted':
        if (token.map) draft.code.push({ start: token.map[0], end: token.map[1] });
        return this.addPreformatted(content);
      case 'unseen':
        if (/^<!--\s*@include:/.test(content)) draft.cannotShow(content);
        draft.unseen.push(content);
        if (!token.map) draft.line += content.split('\n').length - 1;
        return;
      case 'attributes':
        return applyAttributes(draft, content);
      case 'colons_open':
        if (!isKnownBox(token.info)) draft.cannotShow(`:::${token.info}`);
        return draft.isFull ? draft.addText(content) : void this.openBox(token, ':::');
      case 'colons_close':
        return this.closeColons(token);
      case 'slashes_open':
        return this.openSlashes(token);
      case 'slashes_close':
        return this.closeSlashes(token);
      case 'unshown':
        draft.cannotShow(token.markup);
        return draft.addText(content);
      case 'include':
        draft.cannotShow(content);
        return draft.add(element('p', {}, [element('code', {}, [text(content)])]));
      case 'template':
        draft.cannotShow(content);
        return draft.addText(content);
      default:
        return draft.addText(content);
    }
  }

  private addInline({ children, info }: Token): void {
    const { draft } = this;
    const wrapper =
      info === 'paragraph'
        ? draft.open(element('p'))
        : info.startsWith('task')
          ? draft.open(
              element('label', {}, [
                element('input', { type: 'checkbox', disabled: true, checked: info === 'task done' }),
              ]),
            )
          : undefined;
    this.inBlock = info === 'tags';
    this.add(children ?? []);
    if (this.inBlock) draft.addText('\n');
    this.inBlock = false;
    draft.close(wrapper);
  }

  private addTag(source: string): void {
    const tag = tagAt(source, 0);
    if (tag) addTag(this.draft, tag, { written: this.written, inBlock: this.inBlock });
    this.draft.line += source.split('\n').length - 1;
  }

  private addPreformatted(source: string): void {
    let done = 0;
    for (const { index } of source.matchAll(/</g)) {
      const tag = index >= done && tagAt(source, index);
      if (!tag || !isHtml(tag.name)) continue;
      this.draft.addText(decodeEntities(source.slice(done, index)));
      this.addTag(tag.source);
      done = index + tag.source.length;
      if (tag.name === 'pre' && source[done] === '\n') done++;
    }
    this.draft.addText(decodeEntities(source.slice(done)));
  }

  private closeColons({ content, markup }: Token): void {
    const { draft } = this;
    const box = draft.find(':::');
    draft.close(box);
    if (!content) return;
    if (!box) draft.cannotShow(markup);
    const paragraph = draft.open(element('p'));
    this.add(parseInline(box ? content : markup, draft.notes));
    draft.close(paragraph);
  }
}

/** A list item that starts with [ ] or [x] is a checkbox, labelled by its own text. */
function markTask(item: Element, inline: Token | undefined): void {
  const task = TASK.exec(inline?.content ?? '');
  const first = inline?.children?.[0];
  if (!task || !first?.content.startsWith(task[0])) return;
  first.content = first.content.slice(task[0].length);
  Object.assign(inline ?? {}, { info: task[1] === ' ' ? 'task' : 'task done' });
  item.properties.className = ['task'];
}

/** Of `{ #id .class width=300 }` after an element, the id and the width are kept. */
function applyAttributes(draft: Draft, list: string): void {
  const id = /[{:\s]#([^\s}]+)/.exec(list)?.[1];
  const width = /\bwidth(?:=["']?|: ?)(\d+%?)/.exec(list)?.[1];
  const last = draft.current.children.at(-1);
  if (width && last?.type === 'element') last.properties.width = width;
  if (!id) return;
  const target = element('span');
  setTarget(draft, target, id);
  draft.add(target);
}
