// The parts of a reading page that a script changes: islands, texts and times.
import { flushSync, hydrate, mount, unmount, type Component } from 'svelte';
import { formatDateTime, timeFormats } from '$lib/format';
import { enliven } from '$lib/ui/prose';
import { ISLANDS, type IslandName } from './islands';
import { reactive } from './reactive.svelte';

interface Living {
  props: Record<string, unknown>;
  component: Record<string, unknown>;
}

export const living = new Map<Element, Living>();
/** Each text as the server sent it. */
export const sources = new WeakMap<Node, string>();

export const all = (selector: string, within: ParentNode = document): HTMLElement[] => [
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
  const props = reactive(given);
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
