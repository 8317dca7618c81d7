import type { Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { createComments } from '../../forum/comments/index.js';
import { changePosts, createPosts, PostOrigin, type Space } from '../../forum/posts/index.js';
import { noteDuplicates } from './duplicates.js';
import { prepareFields, type FieldsOf } from './fields.js';
import { digest } from './fit.js';
import { ImportedPost, noteComments } from './ledger.js';
import { drawIds, numberPosts } from './numbers.js';
import { accountsOf, standIns, type Accounts, type Cast } from './people.js';
import { placePosts, type Placed } from './placing.js';
import type { PlannedThread } from './plan.js';
import { keepPolls } from './polls.js';
import type { ForeignPost } from './records.js';
import { disarm } from './references.js';
import { refresh } from './refresh.js';
import { noteReferences } from './relink.js';
import { takeDown } from './take-down.js';

export interface Writer {
  cast: Cast;
  keepNumbers?: boolean;
  chosen?: Space;
}

export interface Written extends Omit<Placed, 'spaces'> {
  /** Posts whose fields, and posts and comments whose text, a later export changed. */
  updated: number;
  taken_down: number;
}

type Numbered = PlannedThread & { id: number };
type Opening = Numbered & { post: ForeignPost };

/** Writes a batch in the caller's transaction, and gives each new thread its `id`. */
export async function writeBatch(tx: Context, writer: Writer, threads: PlannedThread[]): Promise<Written> {
  const shown = threads.filter(({ withheld, id, post }) => !withheld && (id ?? post));
  const arriving = shown.filter(({ id }) => !id);
  const { spaces, moved, notes } = await placePosts(tx, shown, writer.chosen);
  notes.push(...(await numberPosts(tx, arriving, writer.keepNumbers ?? false)));
  const accounts = await accountsOf(tx, writer.cast, shown);
  const fieldsOf = await prepareFields(tx, spaces, accounts);

  const updated = await refresh(tx, shown, fieldsOf);
  await insertPosts(tx, writer, arriving as Opening[], accounts, fieldsOf, spaces);
  await insertComments(tx, writer, shown as Numbered[], accounts);
  const origins = shown.flatMap(({ id, origin, knowsLess, listed }) =>
    id && origin && !knowsLess && !listed ? { ...origin, post_id: id } : [],
  );
  if (origins.length > 0) await tx.db.orm.insert(PostOrigin, origins);
  await noteDuplicates(tx, shown);
  await keepPolls(tx, shown);
  return { updated, moved, taken_down: await takeDown(tx, threads), notes };
}

async function insertPosts(
  tx: Context,
  { cast, keepNumbers = false }: Writer,
  threads: Opening[],
  accounts: Accounts,
  fieldsOf: FieldsOf,
  spaces: Placed['spaces'],
): Promise<void> {
  if (threads.length === 0) return;
  await tx.db.orm.insert(
    ImportedPost,
    threads.map(({ id, source, key, post }) => ({
      source,
      key,
      post_id: id,
      title_hash: digest(post.title),
      body_hash: digest(source, post.body),
      written_at: post.created_at,
      changed_at: post.updated_at,
      number_kept: keepNumbers,
    })),
  );
  const posts = threads.map(({ id, source, post }) => ({
    ...fieldsOf(post),
    id,
    source,
    kind: post.kind ?? 'discussion',
    body: disarm(post.body, source, tx.config.limits.body_characters),
    author_id: accounts.idOf(post.author),
    via_agent: post.via_agent,
    pinned: post.pinned,
    space_id: spaces.get(post)?.id,
    triaged: spaces.get(post)?.tracking ? undefined : true,
    confidential: spaces.get(post)?.starts_confidential,
    created_at: post.created_at ?? post.updated_at,
  }));
  await createPosts(tx, posts, { cause: 'import' });
  await noteReferences(
    tx,
    posts.map(({ id, source, body }) => ({ source, body, post_id: id, comment_id: null })),
  );

  const reactions = threads.flatMap(({ id, post: { votes, likes, created_at } }) => [
    { id, created_at, reaction: 'support', count: votes },
    { id, created_at, reaction: 'like', count: likes },
  ]);
  const voters = await standIns(tx, cast, reactions);
  await tx.db.run(sql`
    INSERT INTO post_reactions (post_id, user_id, reaction, created_at)
    SELECT id, unnest((${voters}::int[])[1:count]), reaction, coalesce(created_at, now())
    FROM json_to_recordset(${JSON.stringify(reactions)}) AS r (id int, created_at timestamptz, reaction text, count int)`);
}

async function insertComments(
  tx: Context,
  { cast }: Writer,
  threads: Numbered[],
  accounts: Accounts,
): Promise<void> {
  const count = threads.reduce((sum, { fresh }) => sum + fresh.length, 0);
  if (count === 0) return;
  // The ids are drawn first, so that a comment can name its parent in the same batch.
  const nextId = await drawIds(tx, 'comments', count);
  const posts = await tx.db.rows<{ id: number; created_at: Date }>(
    sql`SELECT id, created_at FROM posts WHERE id = ANY(${threads.map(({ id }) => id)})`,
  );
  const filed = new Map(posts.map(({ id, created_at }) => [id, created_at]));
  const comments = threads.flatMap(({ id: post_id, source, fresh, listedComments }) =>
    fresh.map(({ key, parent_key = '', body, author, created_at, ...comment }) => {
      const id = nextId();
      const parent_id = listedComments.get(parent_key)?.comment_id;
      const listed = { post_id, key, comment_id: id, body_hash: digest(source, body), withheld: false };
      listedComments.set(key, listed);
      return {
        ...comment,
        id,
        post_id,
        parent_id,
        source,
        listed,
        body: disarm(body, source, tx.config.limits.comment_characters),
        author_id: accounts.idOf(author),
        created_at: created_at ?? filed.get(post_id),
      };
    }),
  );
  await noteComments(
    tx,
    comments.map(({ listed }) => listed),
  );
  await createComments(tx, comments, { cause: 'import' });
  await noteReferences(
    tx,
    comments.map(({ id, source, body, post_id }) => ({ source, body, post_id, comment_id: id })),
  );

  const answers = new Map(comments.filter(({ accepted }) => accepted).map((row) => [row.post_id, row]));
  await changePosts(
    tx,
    [...answers.keys()],
    ({ id, accepted_comment_id }) => ({
      accepted_comment_id: accepted_comment_id ?? answers.get(id)?.id,
      at: answers.get(id)?.created_at,
    }),
    { cause: 'import' },
  );
  const likes = comments.map(({ id, likes }) => ({ id, count: likes }));
  const voters = await standIns(tx, cast, likes);
  await tx.db.run(sql`
    INSERT INTO comment_likes (comment_id, user_id)
    SELECT id, unnest((${voters}::int[])[1:count]) FROM json_to_recordset(${JSON.stringify(likes)}) AS r (id int, count int)`);
}
