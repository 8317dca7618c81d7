import { page } from '$lib/host';
import { kindNames } from '$lib/forum/posts/labels';
import type { PageSpace } from '$lib/server/spaces';
import { shell } from '$lib/shell/data';
import type { Option } from '$lib/ui/types';

/** Those that the reader may see, on a page that loaded `spacesFor`. */
export const spaces = (): PageSpace[] => (page.data as { spaces?: PageSpace[] }).spaces ?? [];

/** With one space, nothing of them shows. */
export const hasSpaces = (): boolean => spaces().length > 1;

export const spaceNamed = (slug?: string | null): PageSpace | undefined =>
  spaces().find((space) => space.slug === slug);

/** Whether a post shows votes, a status and the team's fields. Talk has none, in any space. */
export const isTracked = ({ space, kind }: { space?: string; kind?: string | null }): boolean =>
  spaceNamed(space)?.tracking !== false && kind !== 'announcement' && kind !== 'discussion';

export const kindsIn = (space?: PageSpace): PageSpace['kinds'] =>
  (space?.kinds ?? kindNames).filter(
    (kind) => kind !== 'workflow' || shell().site.parts.includes('workflows'),
  );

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
