import { page } from '$app/state';
import type { PageSpace } from '$lib/server/spaces';
import type { Option } from '$lib/ui/types';

/** Those that the reader may see, on a page that loaded `spacesFor`. */
export const spaces = (): PageSpace[] => (page.data as { spaces?: PageSpace[] }).spaces ?? [];

/** With one space, nothing of them shows. */
export const hasSpaces = (): boolean => spaces().length > 1;

export const spaceNamed = (slug?: string | null): PageSpace | undefined =>
  spaces().find((space) => space.slug === slug);

export const isTracked = ({ space }: { space: string }): boolean => spaceNamed(space)?.tracking !== false;

export const spaceLink = (slug: string): string => `/s/${encodeURIComponent(slug)}`;

/** The slug in `/s/slug`, or else in the query. */
export function spaceIn({ pathname, searchParams }: URL): string | undefined {
  const inPath = /^\/s\/([^/]+)$/.exec(pathname)?.[1];
  return inPath ? decodeURIComponent(inPath) : searchParams.get('space') || undefined;
}

export const spaceOptions = (offered = spaces()): Option[] =>
  offered.map(({ slug, name, parent }) => ({
    value: slug,
    label: [spaceNamed(parent)?.name, name].filter(Boolean).join(' › '),
  }));
