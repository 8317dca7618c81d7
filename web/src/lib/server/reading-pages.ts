// SvelteKit's way from a request to a page takes a third of a reading page's time. So the server asks here first,
// and this runs the same loads and components. SvelteKit still answers their forms, redirects and errors.
import { unescape } from 'node:querystring';
import type { Component } from 'svelte';
import { render } from 'svelte/server';
import type { ReadingOptions, ReadingPage } from '$backend/transports/site/handler';
import { renderAs, type Host } from '$lib/host';
import Framed from '$lib/shell/Framed.svelte';
import template from '../../app.html?raw';
import { load as loadFrame } from '../../routes/+layout.server';
import { load as loadBoard } from '../../routes/+page.server';
import Board from '../../routes/+page.svelte';
import { load as loadManual } from '../../routes/docs/[...slug]/+page.server';
import Manual from '../../routes/docs/[...slug]/+page.svelte';
import { load as loadThread } from '../../routes/posts/[id=integer]/+page.server';
import Thread from '../../routes/posts/[id=integer]/+page.svelte';
import type { PageRequest } from './bridge';
import { documentOf, PAGE_HEADERS } from './document';
import { keeperFor } from './kept';

type Frame = Awaited<ReturnType<typeof loadFrame>>;

interface Route {
  id: NonNullable<PageRequest['route']['id']>;
  /** Its groups are the route's parameters. */
  address: RegExp;
  show(request: PageRequest, keepsHtml: boolean): Promise<{ head: string; body: string }>;
}

/** What only the build knows. */
interface Built {
  stylesheets: Record<string, string[]>;
  policy: string;
}

const showing =
  <Params, Data>(
    load: (request: PageRequest<Params>) => Promise<Data>,
    Page: Component<{ data: Frame & Data; params: Params; form: null }>,
  ): Route['show'] =>
  async (request, keepsHtml) => {
    const { url, route, params } = request as PageRequest<Params>;
    const [frame, own] = await Promise.all([loadFrame(request), load({ ...request, params })]);
    const data = { ...frame, ...own };
    const page: Host['page'] = { data, url, route, form: null, status: 200 };
    if (keepsHtml) page.keptHtml = keeperFor(page);
    renderAs(page);
    const { head, body } = render(Framed, {
      props: { Page: Page as Component<object>, props: { data, params, form: null } },
    });
    return { head, body };
  };

const ROUTES: Route[] = [
  { id: '/', address: /^\/(s\/[^/]+)?$/, show: showing(loadBoard, Board) },
  { id: '/posts/[id=integer]', address: /^\/posts\/(?<id>[1-9]\d{0,9})$/, show: showing(loadThread, Thread) },
  {
    id: '/docs/[...slug]',
    address: /^\/docs\/(?<slug>.+)(?<!\/|\.md|__data\.json)$/,
    show: showing(loadManual, Manual),
  },
];

const [beforeHead, beforeBody, afterBody] = template.split(/%sveltekit\.\w+%/);

const linkTo = (stylesheet: string): string => `<link href="/${stylesheet}" rel="stylesheet">`;

export const readingPages =
  ({ stylesheets, policy }: Built) =>
  async (
    req: App.Platform['req'],
    { origin, keepsHtml }: ReadingOptions,
  ): Promise<ReadingPage | undefined> => {
    const url = req.method === 'GET' && req.url?.startsWith('/') && new URL(origin + req.url);
    const route = url && ROUTES.find(({ address }) => address.test(url.pathname));
    if (!route) return undefined;
    const { id, address } = route;
    const found = Object.entries(address.exec(url.pathname)?.groups ?? {});
    const params = Object.fromEntries(found.map(([name, value]) => [name, unescape(value)]));
    const page = await route
      .show({ url, params, route: { id }, platform: { req }, locals: {} }, keepsHtml)
      .catch(() => undefined);
    if (!page) return undefined;
    const head = page.head + (stylesheets[id] ?? []).map(linkTo).join('');
    return {
      headers: { ...PAGE_HEADERS, 'content-security-policy': policy },
      html: documentOf(req.stoa, `${beforeHead}${head}${beforeBody}${page.body}${afterBody}`),
    };
  };
