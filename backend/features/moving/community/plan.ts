import { In } from 'typeorm';
import type { App } from '../../../core/index.js';
import { hasAddress, type FittedThread, type KeyedComment } from './fit.js';
import { ImportedComment, type ImportedPost } from './ledger.js';
import { recognize } from './recognize.js';

export interface PlannedThread extends FittedThread {
  /** Its post's number here, once it has one. */
  id: number | undefined;
  /** What earlier runs noted of the post, and by their keys of its comments. */
  listed: ImportedPost | undefined;
  listedComments: Map<string, ImportedComment>;
  /** The comments that are still to be brought. */
  fresh: KeyedComment[];
  /** This run lacks the old site's address, which an earlier one had: its texts would be the worse ones. */
  knowsLess: boolean;
  /** An earlier run read a newer export. */
  isOutdated: boolean;
}

/** Finds what of a batch is here already. A thread may come with the id that this run found for its post. */
export async function planBatch(
  app: App,
  batch: (FittedThread & { id?: number })[],
): Promise<PlannedThread[]> {
  const rows = await recognize(app, batch);
  const ids = batch.map(({ id }, index) => id ?? rows[index]?.post_id);
  const byPost = new Map(ids.map((id) => [id, new Map<string, ImportedComment>()]));
  for (const row of await app.db.orm.findBy(ImportedComment, { post_id: In(ids.flatMap((id) => id ?? [])) }))
    byPost.get(row.post_id)?.set(row.key, row);

  const nameOf = ({ source, key }: FittedThread, comment: KeyedComment): string =>
    JSON.stringify([source, key, comment.key]);
  const taken = new Set(
    batch.flatMap((thread) => thread.comments.flatMap((each) => (each.withheld ? nameOf(thread, each) : []))),
  );
  return batch.map((thread, index) => {
    const [id, listed] = [ids[index], rows[index]];
    const listedComments = (id ? byPost.get(id) : undefined) ?? new Map<string, ImportedComment>();
    const knowsLess = Boolean(listed && hasAddress(listed.source) && !hasAddress(thread.source));
    const updated = thread.post?.updated_at;
    const isOutdated = Boolean(updated && listed?.changed_at && updated < listed.changed_at);
    // A text that stays as it is must not go on in another version's words.
    const continuesKeptText = (key: string): boolean =>
      (knowsLess || isOutdated) && (/^body\b/.test(key) || listedComments.has(key.replace(/\+\d+$/, '')));
    const fresh = thread.comments.filter((comment) => {
      const row = listedComments.get(comment.key) ?? listedComments.get(comment.key.replace(/\+\d+$/, ''));
      const isHere = row?.withheld
        ? row.comment_id !== null || comment.withheld !== false
        : row?.key === comment.key;
      if (thread.withheld || isHere || continuesKeptText(comment.key) || taken.has(nameOf(thread, comment)))
        return false;
      taken.add(nameOf(thread, comment));
      return true;
    });
    const source = listed && knowsLess ? listed.source : thread.source;
    return { ...thread, source, id, listed, listedComments, fresh, knowsLess, isOutdated };
  });
}
