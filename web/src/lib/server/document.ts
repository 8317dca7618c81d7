import type { Stoa } from '$backend/server/features';

export const PAGE_HEADERS = {
  'content-type': 'text/html; charset=utf-8',
  'cache-control': 'private, no-cache',
};

/** `inside` is app.html, filled in. */
export const documentOf = ({ locale, direction }: Stoa, inside: string): string =>
  `<!doctype html><html lang="${locale}" dir="${direction}">${inside}</html>`;
