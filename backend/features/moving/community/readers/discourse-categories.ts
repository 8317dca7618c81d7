import { unescape } from 'node:querystring';
import { z } from 'zod';
import type { ForeignCategory, Grant } from '../records.js';
import { flag, text } from './json-records.js';
import { kindAmong } from './vocabulary.js';

export const Listed = z.object({
  id: z.int(),
  name: z.string(),
  slug: text,
  color: text,
  description_text: text,
  position: z.number().nullish(),
  read_restricted: flag,
  parent_category_id: z.int().nullish(),
  subcategory_ids: z.array(z.int()).nullish(),
  group_permissions: z
    .array(z.object({ permission_type: z.int(), group_name: z.string(), group_id: z.int().nullish() }))
    .nullish(),
  get subcategory_list() {
    return z.array(Listed).nullish();
  },
});
export type Listed = z.output<typeof Listed>;

export interface Category extends ForeignCategory {
  /** Its parents' names, and then its own. */
  names: string[];
  /** Their slugs, as its address has them. */
  path: string;
}

export interface ListedGroup {
  id: number;
  name: string;
  automatic?: boolean | null;
}

// The groups that Discourse makes itself have fixed ids, while their names are in the forum's language.
const BUILT_IN: [id: number, name: string, here: string][] = [
  [0, 'everyone', 'everyone'],
  [1, 'admins', 'staff'],
  [2, 'moderators', 'staff'],
  [3, 'staff', 'staff'],
  [5, 'logged_in_users', 'members'],
  [10, 'trust_level_0', 'members'],
];
const RIGHTS: Record<number, Grant['may']> = { 1: 'post', 2: 'reply', 3: 'read' };
const HUES = [
  [18, 'red'],
  [65, 'amber'],
  [160, 'green'],
  [190, 'teal'],
  [255, 'blue'],
  [335, 'purple'],
  [360, 'red'],
] as const;
const DEEPEST = 3;

/** Every category that these lists name, each once. Of a subcategory they may hold only the id. */
export function flatten(top: Listed[]): Map<number, Listed> {
  const walk = (list: Listed[], parent?: number): Listed[] =>
    list.flatMap((each) => [
      { ...each, parent_category_id: each.parent_category_id ?? parent },
      ...walk(each.subcategory_list ?? [], each.id),
    ]);
  const listed = walk(top);
  const unnamed = listed.flatMap(({ id: parent_category_id, subcategory_ids }) =>
    (subcategory_ids ?? []).map((id): Listed => ({ id, name: '', parent_category_id })),
  );
  const byId = new Map<number, Listed>();
  for (const each of [...unnamed, ...listed]) {
    const earlier = byId.get(each.id);
    byId.set(each.id, {
      ...earlier,
      ...each,
      parent_category_id: each.parent_category_id ?? earlier?.parent_category_id,
      read_restricted: Boolean(each.read_restricted) || earlier?.read_restricted,
    });
  }
  return byId;
}

/** A forum's categories. With `groups`, they were read from the forum itself a moment ago. */
export class Categories {
  private readonly listed: Map<number, Listed>;
  private readonly parentIds: Set<Listed['parent_category_id']>;

  constructor(
    lists: Listed[],
    private readonly assumePublic = false,
    private readonly groups?: ListedGroup[],
  ) {
    this.listed = flatten(lists);
    this.parentIds = new Set([...this.listed.values()].map((each) => each.parent_category_id));
  }

  /** In the forum's order. */
  all(): Category[] {
    const listed = [...this.listed.values()].sort((a, b) => (a.position ?? 0) - (b.position ?? 0));
    return listed.map(({ id }) => this.get(id));
  }

  get(id: number): Category {
    const own = this.listed.get(id) ?? { id, name: '' };
    const line = this.lineOf(own);
    const [top = own, ...below] = line;
    const names = line.flatMap(({ name, slug }) => (name && slug !== 'uncategorized' ? name : []));
    const grants = this.grantsOf(line);
    const isKnown = own.name !== '';
    const isCommon = grants.some(({ group, may }) => group === 'everyone' && may === 'post');
    return {
      key: String(id),
      slug: unescape(own.slug ?? '').toLowerCase() || own.name.toLowerCase() || `category-${id}`,
      // Spaces have one level of children, so a grandchild stands beside its parent.
      name: isKnown && below.length > 1 ? below.map(({ name }) => name).join(' / ') : own.name,
      description: own.description_text ?? '',
      colour: colourOf(own.color ?? ''),
      tracking: ['bug', 'feature', 'question'].includes(kindAmong(names) ?? ''),
      parent: top.id === id ? undefined : this.get(top.id),
      grants,
      isKnown,
      isCurrent: isKnown && this.groups !== undefined,
      isCatchAll:
        isCommon &&
        top === own &&
        !this.parentIds.has(id) &&
        /^(?:general|uncategorized)$/.test(own.slug ?? ''),
      names,
      path: line
        .map(({ id, slug }) => (slug ? encodeURIComponent(unescape(slug)) : `${id}-category`))
        .join('/'),
    };
  }

  private lineOf(own: Listed): Listed[] {
    const line = [own];
    for (let parent; (parent = this.listed.get(line[0]?.parent_category_id ?? 0)); line.unshift(parent))
      if (line.length > DEEPEST || line.includes(parent)) return line.includes(parent) ? [own] : line;
    return line;
  }

  private grantsOf(line: Listed[]): Grant[] {
    const own = line.at(-1);
    if (!own || (own.name === '' && !this.assumePublic)) return [];
    // An old forum may have an open category within a restricted one.
    const restricting = line.findLast(({ read_restricted }) => read_restricted);
    const permissions = (restricting ?? own).group_permissions ?? [];
    const grants = permissions.flatMap(({ permission_type, group_name, group_id }): Grant[] => {
      const [group, may] = [this.groupOf(group_name, group_id), RIGHTS[permission_type]];
      return group && may && !(restricting && group === 'everyone') ? [{ group, may }] : [];
    });
    return restricting
      ? grants
      : [...grants, { group: 'everyone', may: permissions.length > 0 ? 'read' : 'post' }];
  }

  private groupOf(name: string, id: number | null | undefined): string | undefined {
    const listed = this.groups?.find((group) => (id === undefined ? group.name === name : group.id === id));
    if (listed && !listed.automatic) return String(listed.id);
    const builtIn = BUILT_IN.find((each) => each[0] === (listed?.id ?? id) || each[1] === name);
    return builtIn?.[2] ?? listed?.id.toString();
  }
}

function colourOf(hex: string): Category['colour'] {
  const [red = 0, green = 0, blue = 0] = Buffer.from(
    hex.length === 3 ? hex.replace(/./g, '$&$&') : hex,
    'hex',
  );
  if (Math.max(red, green, blue) - Math.min(red, green, blue) < 40) return 'gray';
  const hue =
    ((Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI + 360) % 360;
  return HUES.find(([below]) => hue < below)?.[1] ?? 'gray';
}
