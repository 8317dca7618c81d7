import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { z } from 'zod';
import { OperatorError } from '../../../../platform/operator-error.js';
import { Unreadable, type ReadOptions } from '../records.js';
import { Categories, Listed } from './discourse-categories.js';
import { fieldsOf, jsonRecords } from './json-records.js';

// As `/categories.json` and `/site.json` hold them.
const Lists = z.object({
  post_stream: z.unknown().optional(),
  category_list: z.object({ categories: z.array(z.unknown()) }).optional(),
  categories: z.array(z.unknown()).optional(),
});
const LIST_NAMES = /^(?:categories|site\b).*\.json$/i;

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

const known = new WeakMap<string[], Promise<Categories>>();

/** The forum's categories, from the lists among these files, in these folders or beside them. */
export function categoriesAround(
  paths: string[],
  { encoding, assumePublic }: ReadOptions,
): Promise<Categories> {
  const categories =
    known.get(paths) ?? readLists(paths, encoding).then((lists) => new Categories(lists, assumePublic));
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
