// The parts of a reading page that a script changes: islands, texts and times.
import { Idiomorph } from 'idiomorph';
import { flushSync, hydrate, mount, unmount, type Component } from 'svelte';
import { formatDateTime, timeFormats } from '$lib/format';
import { enliven } from '$lib/ui/prose';
import { ISLANDS, type IslandName } from './islands';

interface Living {
  props: Record<string, unknown>;
  component: Record<string, unknown>;
}

const living = new Map<Element, Living>();
/** Each text as the server sent it. */
const sources = new WeakMap<Node, string>();

const all = (selector: string, within: ParentNode = document): HTMLElement[] => [
  ...within.querySelectorAll<HTMLElement>(`${selector}:not([data-island] *, .prose *)`),
];

export const fetchIslands = async (within: ParentNode): Promise<Map<string | undefined, unknown>> =>
  new Map(
    await Promise.all(
      all('[data-island]', within).map(
        async ({ dataset: { island } }) => [island, (await ISLANDS[island as IslandName]()).default] as const,
      ),
    ),
  );

function settleIsland(target: HTMLElement, component: Component<object>): void {
  const given = JSON.parse(target.dataset.props ?? '{}');
  const known = living.get(target);
  if (known) return void Object.assign(known.props, given);
  const props = $state(given);
  // Hydrating keeps what was typed before the script came.
  const rendered = target.firstElementChild !== null;
  if (!rendered) target.replaceChildren();
  living.set(target, { props, component: (rendered ? hydrate : mount)(component, { target, props }) });
}

export function bringToLife(components: Map<string | undefined, unknown>): void {
  for (const [target, { component }] of living) {
    if (!target.isConnected && living.delete(target)) void unmount(component);
  }
  for (const target of all('[data-island]'))
    settleIsland(target, components.get(target.dataset.island) as Component<object>);
  for (const prose of all('.prose').filter((each) => !sources.has(each))) {
    sources.set(prose, prose.outerHTML);
    enliven(prose);
  }
  for (const time of all('time[datetime]')) {
    const value = time.getAttribute('datetime') ?? '';
    time.title = formatDateTime(value);
    time.textContent = timeFormats[(time.dataset.format ?? 'relative') as keyof typeof timeFormats](value);
  }
  flushSync();
}

/** What a reader has opened, ticked or typed is theirs. */
const isReaders = (attribute: string, element: Element): boolean =>
  /^(open|checked|selected)$/.test(attribute) ||
  (attribute === 'value' && !element.matches('[type=hidden], button'));

function mayChange(shown: Element, next: Node): boolean {
  if (!(next instanceof Element)) return true;
  if (living.has(shown)) shown.setAttribute('data-props', next.getAttribute('data-props') ?? '');
  if (living.has(shown) || (sources.has(shown) && sources.get(shown) === next.outerHTML)) return false;
  sources.delete(shown);
  return true;
}

/** Changes the page where a newer rendering differs. Islands keep their state, and get their new props. */
export function showInPlace(next: Document): void {
  for (const island of all('[data-island]', next)) island.replaceChildren();
  Idiomorph.morph(document.body.firstElementChild as Element, next.body.firstElementChild, {
    callbacks: {
      beforeNodeMorphed: mayChange,
      beforeAttributeUpdated: (name, element) => !isReaders(name, element),
    },
  });
  document.title = next.title;
}
