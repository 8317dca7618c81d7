import type { PostFilters } from '$backend/features/forum/posts/filters';
import type { TriageName } from '$backend/features/forum/posts/triage-fields';
import { triageFields } from '$lib/forum/posts/fields';

const SHAPES = {
  kind: 'one',
  status: 'one',
  statuses: 'list',
  tag: 'one',
  tags: 'list',
  without_tags: 'list',
  untagged: 'one',
  author: 'one',
  space: 'one',
  confidential: 'one',
  needs_reply: 'one',
  unanswered: 'one',
  updated_since: 'one',
} satisfies Record<Exclude<keyof PostFilters, TriageName> | 'space', 'one' | 'list'>;

export type FilterName = keyof PostFilters;
export type Filters = Partial<Record<FilterName | 'sort', string>>;

export const filterNames = [...Object.keys(SHAPES), ...triageFields.map(({ name }) => name)] as FilterName[];

/** The filters that an address holds. A list may be repeated, as checkboxes send it, or have commas. */
export function filtersIn(query: URLSearchParams): Omit<Filters, 'sort'> {
  const read = (name: FilterName): string =>
    Reflect.get(SHAPES, name) === 'list'
      ? query
          .getAll(name)
          .flatMap((value) => value.split(/[,，、]/))
          .map((value) => value.trim())
          .filter(Boolean)
          .join(',')
      : (query.get(name) ?? '').trim();
  return Object.fromEntries(filterNames.map((name) => [name, read(name)]).filter(([, value]) => value));
}
