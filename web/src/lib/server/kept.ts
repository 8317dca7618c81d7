// A post's row and a comment look the same to most readers until they change, so their HTML is kept. It is kept under
// all that went into it, and while it is rendered it can read nothing else: not even who the reader is.
// The loads still decide, on every request, what a page holds.
import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Component } from 'svelte';
import { render } from 'svelte/server';
import { distanceTo } from '$lib/format';
import { renderAs, type Host } from '$lib/host';

type Page = Host['page'];

export type KeptHtml = <Props extends Record<string, unknown>>(
  Part: Component<Props>,
  props: Props,
  time?: string,
) => string;

const KEPT_CHARACTERS = 12_000_000;
// Svelte's comments, a fifth of the HTML, serve only to bring it to life. An attribute may hold what looks like one.
const COMMENT_OR_TAG = /<!--[^>]*>|(<\w(?:"[^"]*"|[^">])*>)/g;

const kept = new LRUCache<string, string>({
  maxSize: KEPT_CHARACTERS,
  sizeCalculation: (html) => html.length + 1,
});

const digestOf = (value: unknown): string => hash('sha256', JSON.stringify(value), 'base64');

/** The part of a page's data that many readers have in common. */
function sharedIn({
  shell: { locale, site, viewer },
  spaces,
  offered,
}: Page['data']): Record<string, unknown> {
  return { spaces, offered, shell: { locale, site, viewer: viewer && { role: viewer.role } } };
}

function renderAlone(page: Page, html: () => string): string {
  const { url, route, data } = page;
  const words = Object.entries(data).filter(([name]) => name.startsWith('messages:'));
  const shared: Record<string, unknown> = { ...Object.fromEntries(words), ...sharedIn(data) };
  renderAs({ url, route, form: null, status: 200, data: shared as Page['data'] });
  const rendered = html().replace(COMMENT_OR_TAG, '$1');
  renderAs(page);
  return rendered;
}

export function keeperFor(page: Page): KeptHtml {
  const setting = digestOf([page.url.href, sharedIn(page.data)]);
  return (Part, props, time) => {
    const key = digestOf([setting, Part.name, props, time && distanceTo(time)]);
    const known = kept.get(key);
    if (known !== undefined) return known;
    const html = renderAlone(page, () => render(Part, { props }).body);
    kept.set(key, html);
    return html;
  };
}
