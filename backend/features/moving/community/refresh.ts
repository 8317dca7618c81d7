// A later export corrects what an earlier one brought, unless somebody has changed that here.
import { In, IsNull, Not } from 'typeorm';
import type { Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { reviseUses } from '../../forum/attachments/index.js';
import { changeComment, changeComments, Comment } from '../../forum/comments/index.js';
import {
  changePosts,
  Post,
  touchPosts,
  type PostChange,
  type PostOrigin,
  type PostState,
} from '../../forum/posts/index.js';
import { changedHere } from './changed-here.js';
import { reopenDuplicates } from './duplicates.js';
import type { FieldsOf } from './fields.js';
import { digest } from './fit.js';
import { AS_HISTORY, ImportedComment, ImportedPost, noteComments } from './ledger.js';
import type { PlannedThread } from './plan.js';
import type { ForeignPost } from './records.js';
import { disarm } from './references.js';
import { linkTexts, type Text } from './relink.js';

type Known = PlannedThread & { id: number; post: ForeignPost; listed: ImportedPost };

/** Returns how many posts and comments changed. */
export async function refresh(tx: Context, threads: PlannedThread[], fieldsOf: FieldsOf): Promise<number> {
  const current = threads.filter(({ isOutdated }) => !isOutdated);
  const known = current.filter((thread): thread is Known => Boolean(thread.post && thread.listed));
  const comments = await refreshComments(tx, current);
  await dropContinuations(tx, current);
  if (known.length === 0) return comments;
  const posts = await refreshPosts(tx, known, fieldsOf);
  await relist(tx, known);
  return posts + comments;
}

async function refreshPosts(tx: Context, threads: Known[], fieldsOf: FieldsOf): Promise<number> {
  const byId = new Map(threads.map((thread) => [thread.id, thread]));
  const changed = await changedHere(tx, [...byId.keys()]);
  const reopened = threads.filter(({ id, post }) => !changed.has(id) && isOpenAgain(post));
  await reopenDuplicates(tx, reopened);

  const rewritten = threads.filter(
    ({ source, post, listed, knowsLess }) =>
      post.body && !knowsLess && listed.body_hash !== digest(source, post.body),
  );
  const texts = rewritten.map(({ id, source, post }) => ({
    source,
    post_id: id,
    comment_id: null,
    body: disarm(post.body, source, tx.config.limits.body_characters),
  }));
  const bodies = await linkTexts(tx, texts);

  function decide(post: PostState): PostChange {
    const thread = byId.get(post.id);
    const body = post.edited_at ? undefined : bodies.get(post.id);
    if (!thread || changed.has(post.id)) return { body };
    const fields = fieldsOf(thread.post);
    const answer = thread.comments.find(({ accepted, withheld }) => accepted && !withheld);
    return {
      ...fields,
      body,
      status: post.duplicate_of ? undefined : fields.status,
      accepted_comment_id: thread.listedComments.get(answer?.key ?? '')?.comment_id ?? undefined,
    };
  }
  const changes = await changePosts(tx, [...byId.keys()], decide, AS_HISTORY);
  for (const change of changes) if (change.type === 'post.body') await reviseUses(tx, change);
  const ids = [...new Set(changes.map(({ post_id }) => post_id))];
  await touchPosts(
    tx,
    ids.flatMap((post_id) => {
      const { post, listed } = byId.get(post_id) ?? {};
      return listed?.changed_at && post?.updated_at ? { post_id, at: post.updated_at } : [];
    }),
  );
  return ids.length;
}

const isOpenAgain = ({ status }: ForeignPost): boolean =>
  status === 'open' || status === 'planned' || status === 'in_progress';

async function refreshComments(tx: Context, threads: PlannedThread[]): Promise<number> {
  const texts: Text[] = [];
  const rows = new Set<ImportedComment>();
  for (const { source, comments, listedComments, knowsLess } of threads) {
    for (const { key, body, withheld } of knowsLess ? [] : comments) {
      const row = listedComments.get(key);
      if (!row?.comment_id || row.withheld || withheld || row.body_hash === digest(source, body)) continue;
      row.body_hash = digest(source, body);
      rows.add(row);
      texts.push({ ...row, source, body: disarm(body, source, tx.config.limits.comment_characters) });
    }
  }
  if (texts.length === 0) return 0;
  await noteComments(tx, [...rows]);
  const bodies = await linkTexts(tx, texts);
  const changes = await changeComments(
    tx,
    [...bodies.keys()],
    ({ id, edited_at }) => (edited_at ? {} : { body: bodies.get(id) }),
    AS_HISTORY,
  );
  for (const change of changes) await reviseUses(tx, change);
  return changes.length;
}

/** A text that has become shorter no longer needs all the comments in which it continued. */
async function dropContinuations(tx: Context, threads: PlannedThread[]): Promise<void> {
  const spare = threads.flatMap(({ post, comments, listedComments, knowsLess }) => {
    const keys = new Set(comments.flatMap(({ key, withheld }) => (withheld ? [] : key)));
    const isRewritten = (key: string): boolean => (key === 'body' ? Boolean(post?.body) : keys.has(key));
    return [...listedComments.values()].filter(
      ({ key }) => !knowsLess && !keys.has(key) && isRewritten(key.replace(/\+\d+$/, '')),
    );
  });
  for (const { post_id, key, comment_id } of spare) {
    const post = await tx.db.orm.findOneByOrFail(Post, { id: post_id });
    // An edited text was not rewritten, and still goes on here.
    if (
      !comment_id ||
      post.edited_at ||
      (await tx.db.orm.existsBy(Comment, { post_id, edited_at: Not(IsNull()) }))
    )
      continue;
    await changeComment(tx, { id: comment_id }, { visibility: 'hidden' }, AS_HISTORY);
    await tx.db.orm.delete(ImportedComment, { post_id, key });
  }
}

/** A post that was recognized by its content, or without the old site's address, is from now on known by both. */
async function relist({ db }: Context, threads: Known[]): Promise<void> {
  await db.orm.delete(ImportedPost, { post_id: In(threads.map(({ id }) => id)) });
  await db.orm.insert(
    ImportedPost,
    threads.map(({ source, key, post, listed, knowsLess }) => ({
      ...listed,
      source,
      key,
      title_hash: digest(post.title),
      body_hash: post.body && !knowsLess ? digest(source, post.body) : listed.body_hash,
      written_at: post.created_at ?? listed.written_at,
      changed_at: post.updated_at ?? listed.changed_at,
    })),
  );
  const origins: PostOrigin[] = threads.flatMap(({ id, origin }) =>
    origin ? { ...origin, post_id: id } : [],
  );
  await db.run(sql`
    INSERT INTO post_origins SELECT * FROM json_populate_recordset(NULL::post_origins, ${JSON.stringify(origins)})
    ON CONFLICT (post_id) DO UPDATE
    SET source = excluded.source, id = excluded.id, url = coalesce(excluded.url, post_origins.url)`);
}
