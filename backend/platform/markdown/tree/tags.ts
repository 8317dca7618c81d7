// The tags that an author wrote. One that is not shown as an element stays visible as text.
import type { Element, Properties } from 'hast';
import { decodeEntities, markdown } from '../parser.js';
import { attributesOf, hasComponentShape, isHtml, VOIDS, type Tag } from '../syntax/tag.js';
import { openBox, openTab } from './boxes.js';
import type { Draft } from './draft.js';
import { endsUnasked, isHeading, type Opened } from './nesting.js';
import { classed, element, text } from './nodes.js';

/** A class or a style is not among them. The sanitizer says which element takes which, and with what values. */
const PROPERTIES = {
  ...{ align: 'align', alt: 'alt', title: 'title', media: 'media', width: 'width', height: 'height' },
  ...{ start: 'start', colspan: 'colSpan', rowspan: 'rowSpan' },
};
const CENTRED = /\btext-{1,2}center\b|text-?align["']?:\s*["']?center/i;
/** These may be left open, if they begin a line. */
const ENDLESS = new Set(['p', 'div', 'details']);

export interface TagPlace {
  /** As `tagsWrittenIn` gives them. */
  written: Set<string>;
  /** It stands in lines of tags, and not in a paragraph. */
  inBlock: boolean;
}

export function addTag(draft: Draft, tag: Tag, place: TagPlace): void {
  const { name, closing, selfClosing, source } = tag;
  const isPaired = place.written.has(name) && place.written.has(`/${name}`);
  const isComponent = !draft.notes.forum && hasComponentShape(name) && (isPaired || selfClosing);

  if (name === 'br') return draft.add(element('br'));
  if (closing) {
    const opened = draft.find(name);
    if (opened) return draft.close(opened);
    if (isPaired && (isComponent || isHtml(name)) && (place.inBlock || !draft.notes.forum || name === 'p'))
      return;
  } else if (isComponent && !draft.isFull) {
    const opened = openComponent(draft, tag, place);
    return draft.close(selfClosing ? opened : undefined);
  } else if (isHtml(name) && !draft.isFull && draft.hasPlaceFor(name)) {
    // The <b> of `Box<B>`, and "the <table> is too wide", have no end.
    const isWhole = VOIDS.has(name)
      ? name === 'hr' || name === 'wbr' || /\ssrc(set)?\s*=/i.test(tag.attributes)
      : isPaired || selfClosing || endsUnasked(name) || (place.inBlock && ENDLESS.has(name));
    if (isWhole || (name === 'a' && /\b(href|to|id|name)\s*=/.test(tag.attributes))) {
      const opened = openElement(draft, tag, attributesOf(tag));
      return draft.close(selfClosing || VOIDS.has(name) ? opened : undefined);
    }
  }
  if (!closing && (isPaired || selfClosing || tag.attributes.includes('='))) draft.cannotShow(source);
  draft.addText(source);
}

/** `href={URL}` after `export const URL = '…'`. */
const withValue = ({ notes }: Draft, written?: string): string | undefined =>
  (written?.startsWith('{') ? notes.names?.get(written.slice(1, -1).trim()) : undefined) ?? written;

function openElement(
  draft: Draft,
  { name, source }: Tag,
  attributes: Map<string, string>,
  closer = name,
): Opened {
  const read = (attribute: string): string | undefined => {
    const value = withValue(draft, attributes.get(attribute));
    return value?.startsWith('{') ? undefined : value && decodeEntities(value).trim();
  };
  const properties: Properties = { open: attributes.has('open') };
  for (const [attribute, property] of Object.entries(PROPERTIES)) properties[property] = read(attribute);
  properties.align =
    read('align')?.toLowerCase() ?? (!draft.notes.forum && CENTRED.test(source) ? 'center' : undefined);

  const node = element(name === 'a' && draft.isInside('a') ? 'span' : name, properties);
  if (name === 'pre') properties.tabIndex = 0;
  if (['a', 'img', 'source'].includes(node.tagName)) {
    const url =
      { a: read('href') ?? read('to'), img: read('src') }[name] ?? read('srcset')?.split(/[\s,]/, 1)[0];
    if (url) setAddress(draft, node, markdown.normalizeLink(url));
    else if (name !== 'a' || attributes.has('href') || attributes.has(':href')) draft.cannotShow(source);
  }
  const id = read('id') ?? (name === 'a' ? read('name') : undefined);
  if (isHeading(name)) draft.headings.push({ element: node, line: draft.line, id });
  else if (id) setTarget(draft, node, id);
  return draft.open(node, closer);
}

export const addressProperty = ({ tagName }: Element): string =>
  ({ a: 'href', img: 'src' })[tagName] ?? 'srcSet';

export function setAddress(draft: Draft, node: Element, url: string): void {
  node.properties[addressProperty(node)] = url.replace(/^pathname:(\/\/)?/, '');
  draft.links.push({ element: node, line: draft.line });
  const [, mkdocs, github] = /#(?:only-(light|dark)|gh-(light|dark)-mode-only)$/.exec(url) ?? [];
  if (node.tagName === 'img' && (mkdocs ?? github)) node.properties.className = [`only-${mkdocs ?? github}`];
}

export function setTarget(draft: Draft, node: Element, id: string): void {
  node.properties.id = id;
  draft.targets.push(node);
}

/** The labels that a <Tabs> gives its items by value, and the value that it starts with. */
const tabSettings = new WeakMap<Element, { labels: Map<string, string>; chosen?: string }>();

function openComponent(draft: Draft, tag: Tag, { inBlock }: TagPlace): Opened {
  const { name, source, selfClosing } = tag;
  const attributes = attributesOf(tag);
  const read = (attribute: string): string =>
    decodeEntities(withValue(draft, attributes.get(attribute)) ?? '');
  switch (name) {
    case 'Tabs': {
      const tabs = element('div');
      const field = (item: string, key: string): string =>
        new RegExp(String.raw`\b${key}["']?:\s*(["'])(.*?)\1`).exec(item)?.[2] ?? '';
      const items = read('values').split('}', 100);
      const labels = new Map(items.map((item) => [field(item, 'value'), field(item, 'label').slice(0, 100)]));
      tabSettings.set(tabs, { labels, chosen: read('defaultvalue') });
      return draft.open(tabs, name);
    }
    case 'TabItem':
    case 'Tab': {
      const tabs = draft.find('Tabs');
      const settings = tabs && tabSettings.get(tabs.element);
      const value = read('value');
      const label = read('label') || read('title') || settings?.labels.get(value) || value;
      return openTab(
        draft,
        label,
        attributes.has('default') || (!!value && settings?.chosen === value),
        name,
      );
    }
    case 'Admonition': {
      const title = read('title');
      const kind = read('type').toLowerCase() || 'note';
      return openBox(draft, { kind, title: title ? () => draft.addText(title) : undefined }, name);
    }
    case 'Badge':
      return draft.open(classed('span', 'badge gray', [text(read('text'))]), name);
    case 'Link':
      return openElement(draft, { ...tag, name: 'a' }, attributes, name);
    default:
      if (selfClosing || /^[A-Z]/.test(name)) draft.cannotShow(source);
      return openElement(
        draft,
        { ...tag, name: inBlock ? 'div' : 'span' },
        new Map(name === 'center' ? [['align', 'center']] : []),
        name,
      );
  }
}
