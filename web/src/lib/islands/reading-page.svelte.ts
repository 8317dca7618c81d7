// A reading page changes by asking the server to render it again.
import { tick } from 'svelte';
import { version } from '$app/environment';
import { unavailable } from '$lib/forms/outcome';
import type { Host } from '$lib/host';
import { t } from '$lib/i18n';
import { fetchMessages } from '$lib/i18n/fetch';
import { showLanguage } from '$lib/shell/data';
import { bringToLife, fetchIslands } from './parts';
import { sentWith, type Sent } from './sent';

class ReadingPage {
  url = $state.raw(new URL(location.href));
  data: Sent['data'];
  form: Sent['form'];
  status: number;

  constructor({ data, form, status }: Sent) {
    this.data = $state.raw(data);
    this.form = $state.raw(form);
    this.status = status;
  }
}

const page = new ReadingPage(sentWith(document) as Sent);

/** Fetches what a rendering needs, and makes its data the page's. */
async function adopt(rendering: Document, data: Sent['data']): ReturnType<typeof fetchIslands> {
  const [components, messages] = await Promise.all([
    fetchIslands(rendering),
    fetchMessages(data.shell, data.islandWords ?? []),
  ]);
  page.data = { ...data, ...messages };
  return components;
}

/** The islands have come to life. */
export const started = adopt(document, page.data).then(bringToLife);
let queue: Promise<unknown> = started;

/** One at a time, so that an older rendering never replaces a newer one. */
function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const done = queue.then(work);
  queue = done.catch(() => undefined);
  return done;
}

/** It is `another` where the address is no longer this page for this reader and this script. */
type Found = 'shown' | 'another' | 'away';

let unreached: Sent['form'];

async function show(url: URL, headers?: HeadersInit): Promise<Found> {
  const response = await fetch(url, { headers }).catch(() => undefined);
  if (!response || response.status >= 500) return 'away';
  try {
    const [html, { showInPlace }] = await Promise.all([response.text(), import('./morph')]);
    const next = new DOMParser().parseFromString(html, 'text/html');
    const sent = sentWith(next);
    if (response.redirected || sent?.version !== version) return 'another';
    const { data } = sent;
    if (data.shell.viewer?.id !== page.data.shell.viewer?.id) return 'another';
    const components = await adopt(next, data);
    page.url = url;
    if (page.form === unreached) page.form = null;
    showInPlace(next);
    bringToLife(components);
    showLanguage();
    return 'shown';
  } catch {
    return 'another';
  }
}

/** For a change that the reader did not make. If it fails, the page stays as it is. */
export const catchUp = (headers: () => HeadersInit): Promise<Found> =>
  inTurn(() => show(page.url, headers()));

/** Loading the page anew would put the browser's error page in its place. */
function stay(): void {
  page.form = unreached = { failure: unavailable(t('site:error.unreached')) };
}

async function go(url: URL): Promise<void> {
  if (url.origin !== location.origin || url.pathname !== location.pathname) return location.assign(url);
  const found = await inTurn(() => show(url));
  if (found === 'away') return stay();
  history.replaceState(null, '', url);
  page.form = null;
  if (found === 'another') location.reload();
  else if (url.hash) location.replace(url);
}

export const readingPage: Host = {
  page,
  go,
  async refresh() {
    const found = await inTurn(() => show(page.url));
    if (found === 'away') stay();
    if (found === 'another') location.reload();
  },
  async tell({ data }) {
    page.form = data;
    await tick();
  },
};
