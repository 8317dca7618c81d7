import { In } from 'typeorm';
import type { App } from '../../../core/index.js';
import { hasAddress, type FittedThread, type KeyedComment } from './fit.js';
import { ImportedComment, type ImportedPost } from './ledger.js';
import { recognizeSurely } from './recognize.js';

export interface Arriving extends FittedThread {
  /** The id that this run found for its post. */
  id?: number;
  /** What its whole batch showed it to be. */
  recognized?: ImportedPost;
  /** An earlier transaction of this run brought its post and its first comments. */
  isRest?: boolean;
}

export interface PlannedThread extends Arriving {
  /** Its post's number here, once it has one. */
  id: number | undefined;
  /** What earlier runs noted of the post, and by their keys of its comments. */
  listed: ImportedPost | undefined;
  listedComments: Map<string, ImportedComment>;
  /** The comments that are still to be brought. */
  fresh: KeyedComment[];
  /** Further ones wait for the next transaction. */
  hasMore: boolean;
  /** This run lacks the old site's address, which an earlier one had: its texts would be the worse ones. */
  knowsLess: boolean;
  /** An earlier run read a newer export. */
  isOutdated: boolean;
}

/** Finds what of a batch is here already. */
export async function planBatch(app: App, batch: Arriving[], mostComments: number): Promise<PlannedThread[]> {
  const rows = (await recognizeSurely(app, batch)).map((row, index) => row ?? batch[index]?.recognized);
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
    const missing = thread.comments.filter((comment) => {
      const row = listedComments.get(comment.key) ?? listedComments.get(comment.key.replace(/\+\d+$/, ''));
      const isHere = row?.withheld
        ? row.comment_id !== null || comment.withheld !== false
        : row?.key === comment.key;
      if (thread.withheld || isHere || continuesKeptText(comment.key) || taken.has(nameOf(thread, comment)))
        return false;
      taken.add(nameOf(thread, comment));
      return true;
    });
    const ordered = inOrderOfTime(missing);
    // A long comment comes together with those in which it continues.
    const past = ordered.findIndex(({ key }, place) => place >= mostComments && !/\+\d+$/.test(key));
    const hasMore = past >= 0;
    const fresh = hasMore ? ordered.slice(0, past) : ordered;
    const source = listed && knowsLess ? listed.source : thread.source;
    return { ...thread, source, id, listed, listedComments, fresh, hasMore, knowsLess, isOutdated };
  });
}

function inOrderOfTime(comments: KeyedComment[]): KeyedComment[] {
  if (comments.some(({ created_at }) => !created_at)) return comments;
  return comments.toSorted((a, b) => Number(a.created_at) - Number(b.created_at));
}
