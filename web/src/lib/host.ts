// A component runs under SvelteKit, or as an island on a reading page, which does not load SvelteKit's script.
import type { ActionResult, Page } from '@sveltejs/kit';
import type { KeptHtml } from '$lib/server/kept';

export interface Host {
  page: Pick<Page, 'data' | 'form' | 'status'> &
    Partial<Pick<Page, 'route' | 'error'>> & { url: URL; keptHtml?: KeptHtml };
  /** Shows what is stored now. */
  refresh: () => Promise<void>;
  go: (url: URL) => Promise<void>;
  /** Makes an action's answer the page's `form`. */
  tell: (result: Extract<ActionResult, { type: 'success' | 'failure' }>) => Promise<void>;
}

export let host: Host;
export let page: Host['page'];

export function runUnder(given: Host): void {
  [host, page] = [given, given.page];
}

/** On the server, where nothing can be pressed. */
export function renderAs(given: Host['page']): void {
  page = given;
}
