import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { z } from 'zod';
import { OperatorError } from '../../../../platform/operator-error.js';
import { Unreadable } from '../records.js';
import { fieldsOf, jsonRecords } from './json-records.js';

export interface Category {
  /** Its parents' names, and then its own. */
  names: string[];
  restricted: boolean;
  /** Of a subcategory that only its parent names, nothing tells whether it is restricted itself. */
  isListed: boolean;
}

const Listed = z.object({
  id: z.int(),
  name: z.string(),
  slug: z.string().nullish(),
  read_restricted: z.boolean().nullish(),
  parent_category_id: z.int().nullish(),
  subcategory_ids: z.array(z.int()).nullish(),
  get subcategory_list() {
    return z.array(Listed).nullish();
  },
});
type Listed = z.output<typeof Listed>;

// As `/categories.json` and `/site.json` hold them.
const Lists = z.object({
  post_stream: z.unknown().optional(),
  category_list: z.object({ categories: z.array(z.unknown()) }).optional(),
  categories: z.array(z.unknown()).optional(),
});
const LIST_NAMES = /^(?:categories|site\b).*\.json$/i;
const DEEPEST = 3;

export async function jsonFilesAt(path: string): Promise<string[]> {
  if (!(await stat(path).catch(() => undefined))?.isDirectory()) return [path];
  const names = await readdir(path, { recursive: true });
  return names
    .filter((name) => /(?:^|[\\/])[^.\\/][^\\/]*\.json$/i.test(name))
    .sort(new Intl.Collator('en', { numeric: true }).compare)
    .map((name) => join(path, name));
}

export function categoriesIn(record: unknown): unknown[] | undefined {
  const lists = Lists.safeParse(record).data;
  return lists?.post_stream ? undefined : (lists?.category_list?.categories ?? lists?.categories);
}

const known = new WeakMap<string[], Promise<Map<number, Category>>>();

/** The forum's categories, from the lists among these files, in these folders or beside them. */
export function categoriesAround(paths: string[], encoding: string): Promise<Map<number, Category>> {
  const categories = known.get(paths) ?? readLists(paths, encoding).then(withParents);
  known.set(paths, categories);
  return categories;
}

async function readLists(paths: string[], encoding: string): Promise<Listed[]> {
  const files = new Set<string>();
  for (const path of paths) {
    for (const file of await jsonFilesAt(path)) if (LIST_NAMES.test(basename(file))) files.add(resolve(file));
    files.add(join(dirname(resolve(path)), 'categories.json'));
  }
  const listed: Listed[] = [];
  for (const file of [...files].filter((name) => existsSync(name))) {
    const entries = jsonRecords(file, encoding, (record) => {
      listed.push(...fieldsOf(z.array(Listed), categoriesIn(record) ?? []));
      return [];
    });
    try {
      for await (const entry of entries) if ('fault' in entry) throw new Unreadable(entry.fault.key);
    } catch (error) {
      // To go on without the list would publish the categories that it restricts.
      if (!(error instanceof Unreadable)) throw error;
      throw new OperatorError(`${file} is not a readable list of categories. Save it again, or remove it.`);
    }
  }
  return listed;
}

function withParents(top: Listed[]): Map<number, Category> {
  const flatten = (list: Listed[], parent?: number): Listed[] =>
    list.flatMap((each) => [
      { ...each, parent_category_id: each.parent_category_id ?? parent },
      ...flatten(each.subcategory_list ?? [], each.id),
    ]);
  const listed = flatten(top);
  // Unless it is asked for them, the list gives only the ids of subcategories.
  const unnamed = listed.flatMap(({ id: parent_category_id, subcategory_ids }) =>
    (subcategory_ids ?? []).map((id): Listed => ({ id, name: '', parent_category_id })),
  );
  const byId = new Map([...unnamed, ...listed].map((each) => [each.id, each]));
  const lineOf = (each: Listed | undefined, depth = 0): Listed[] =>
    each && depth < DEEPEST ? [...lineOf(byId.get(each.parent_category_id ?? 0), depth + 1), each] : [];
  return new Map(
    [...byId].map(([id, each]) => [
      id,
      {
        names: lineOf(each).flatMap(({ name, slug }) => (name && slug !== 'uncategorized' ? name : [])),
        restricted: lineOf(each).some(({ read_restricted }) => read_restricted),
        isListed: each.name !== '',
      },
    ]),
  );
}
