import type { Element } from 'hast';
import { SOURCE_LOCALE, translate } from '../../i18n.js';
import { TONES } from '../syntax/boxes.js';
import type { Draft } from './draft.js';
import type { Opened } from './nesting.js';
import { classed, element, hasClass, text } from './nodes.js';

/** VitePress's containers that only switch its own reading off, and MkDocs's that only wrap. */
const UNMARKED = new Set(['raw', 'v-pre', 'html', 'define', 'caption', 'figure-caption', 'table-caption']);

export const isKnownBox = (kind: string): boolean =>
  TONES.has(kind) || UNMARKED.has(kind) || kind === 'code-group';

export interface Box {
  kind: string;
  /** Adds the title where the draft stands. Without it, the kind is the title; null is none. */
  title?: (() => void) | null;
  folds?: boolean;
  unfolded?: boolean;
}

export function openBox(draft: Draft, { kind, title, folds, unfolded }: Box, closer?: string): Opened {
  if (kind === 'code-group') return draft.open(classed('div', 'code-group'), closer);
  if (UNMARKED.has(kind)) return draft.open(element('div'), closer);
  folds ||= kind === 'details';
  const box = classed(folds ? 'details' : 'div', `box ${TONES.get(kind) ?? 'gray'}`);
  box.properties.open = folds && unfolded;
  const opened = draft.open(box, closer);
  if (title === null) return opened;
  const heading = draft.open(classed(folds ? 'summary' : 'p', 'box-title'));
  if (title) title();
  else {
    draft.addText(nameOf(kind, draft));
    draft.furniture.add(heading.element);
  }
  draft.close(heading);
  return opened;
}

const nameOf = (kind: string, { notes }: Draft): string =>
  TONES.has(kind)
    ? translate(notes.locale ?? SOURCE_LOCALE, `boxes:${kind}`)
    : kind.charAt(0).toUpperCase() + kind.slice(1);

const chosenTabs = new WeakMap<Element, Element>();

/** Tabs that follow each other are one group: radio buttons, each before its panel, which need no script. */
export function openTab(draft: Draft, label: string, chosen: boolean, closer?: string): Opened {
  draft.makeRoomFor('div');
  const { children } = draft.current;
  const last = children.at(-1);
  const previous = last?.type === 'text' && last.value.trim() === '' ? children.at(-2) : last;
  const group = hasClass(previous, 'tab-group') ? previous : classed('div', 'tab-group');
  if (group !== previous) draft.add(group);

  const rival = chosenTabs.get(group);
  const name = rival?.properties.name ?? draft.ownName(`tabs${draft.count('tabs')}`);
  const radio = element('input', { type: 'radio', name, checked: chosen || !rival });
  if (radio.properties.checked) chosenTabs.set(group, radio);
  if (rival && chosen) rival.properties.checked = false;

  const panel = classed('div', 'tab-panel');
  group.children.push(element('label', {}, [radio, text(label)]), panel);
  return draft.enter(panel, closer);
}
