import { page } from '$lib/host';

type Changes = Record<string, string | number | boolean | null | undefined>;

/** This page's address with some parameters changed or removed. A changed list starts from its top. */
export function withQuery(changes: Changes, path = page.url.pathname): string {
  // A parameter that starts with a slash names the form action that was just posted.
  const kept = [...page.url.searchParams].filter(
    ([name]) => !name.startsWith('/') && name !== 'cursor' && !Object.hasOwn(changes, name),
  );
  const added = Object.entries(changes).flatMap(([name, value]) =>
    value || value === 0 ? [[name, String(value)]] : [],
  );
  const query = [...kept, ...added];
  return query.length > 0 ? `${path}?${new URLSearchParams(query)}` : path;
}

/** This page's path and query, to come back to. */
export function here(changes?: Changes): string {
  const { pathname, search, searchParams } = page.url;
  return search || changes ? withQuery({ cursor: searchParams.get('cursor'), ...changes }) : pathname;
}

export const signInLink = (next = here()): string => `/login?next=${encodeURIComponent(next)}`;

/** The address of a form action of this page that keeps the page's query, and so its place, without a script. */
export function withAction(name: string): string {
  const address = here();
  return `${address}${address.includes('?') ? '&' : '?'}/${name}`;
}
