import { In } from 'typeorm';
import type { App } from '../../../core/index.js';
import { digest, hasAddress, type FittedThread } from './fit.js';
import { ImportedPost } from './ledger.js';

const DAY_MS = 86_400_000;
const ENDINGS: Record<string, string> = { github: '/issues/', discourse: '/t/' };

export async function importedPostId({ db }: App, source: string, key: string): Promise<number | undefined> {
  return (await db.orm.findOneBy(ImportedPost, { source, key }))?.post_id;
}

type Rows = (ImportedPost | undefined)[];

async function lookUp(
  { db }: App,
  threads: FittedThread[],
): Promise<{ candidates: ImportedPost[][]; certain: Rows; taken: Set<ImportedPost> }> {
  const keysOf = ({ key, content_keys }: FittedThread): string[] => [key, ...content_keys];
  const listed = await db.orm.find(ImportedPost, {
    where: { key: In(threads.flatMap(keysOf)) },
    order: { post_id: 'DESC' },
  });
  const candidates = threads.map((thread) =>
    listed.filter((row) => keysOf(thread).includes(row.key) && mayBeSameSite(row.source, thread.source)),
  );
  const taken = new Set<ImportedPost>();
  const certain = threads.map((thread, index) => {
    const rows = candidates[index]?.filter((row) => isSame(row, thread) && !taken.has(row)) ?? [];
    const row = rows.find(({ source, key }) => source === thread.source && key === thread.key) ?? rows[0];
    if (row && thread.post) taken.add(row);
    return row;
  });
  return { candidates, certain, taken };
}

/** Those that need no other row of their file as a witness. */
export const recognizeSurely = async (app: App, threads: FittedThread[]): Promise<Rows> =>
  (await lookUp(app, threads)).certain;

/** For each thread, what an earlier run noted of it. */
export async function recognize(app: App, threads: FittedThread[]): Promise<Rows> {
  const { candidates, certain, taken } = await lookUp(app, threads);
  // In a file whose other rows are known, a known id with a new title is a post that was renamed.
  const lead = new Map<string, number>();
  for (const [index, { place }] of threads.entries()) {
    const step = certain[index] ? 1 : candidates[index]?.length ? -1 : 0;
    lead.set(place.file, (lead.get(place.file) ?? 0) + step);
  }
  return threads.map(({ place, source, post }, index) => {
    const [only, ...others] = candidates[index] ?? [];
    const isRenamed =
      (lead.get(place.file) ?? 0) >= 0 &&
      others.length === 0 &&
      only?.source === source &&
      !taken.has(only) &&
      only.written_at?.getTime() === post?.created_at?.getTime();
    return certain[index] ?? (isRenamed ? only : undefined);
  });
}

// One run may be told the old site's address, and another not.
export function mayBeSameSite(one: string, other: string): boolean {
  const isAddressOf = (format: string, source: string): boolean => source.endsWith(ENDINGS[format] ?? '\0');
  return one === other || isAddressOf(one, other) || isAddressOf(other, one);
}

// Where the old site's address is unknown, two files may both count from 1: more than the id must agree.
function isSame(row: ImportedPost, { source, key, post }: FittedThread): boolean {
  if (row.key !== key || (row.source === source && (!post || hasAddress(source)))) return true;
  if (!post) return false;
  const time = post.created_at?.getTime();
  const isSameTime = time === row.written_at?.getTime();
  return (
    row.title_hash === digest(post.title) ||
    (isSameTime && time !== undefined && time % DAY_MS !== 0) ||
    (isSameTime && post.body !== '' && row.body_hash === digest(source, post.body))
  );
}
