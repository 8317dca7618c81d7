import { isDeepStrictEqual } from 'node:util';
import { In } from 'typeorm';
import type { Context } from '../../../core/index.js';
import type { Change } from '../../site/activity/index.js';
import { changingOne, inBatches } from './batches.js';
import { isInternal, POST_FIELDS, type PostField } from './fields.js';
import { refuseReservedTags } from './offered-tag.js';
import { Post } from './post.js';
import { triageFields } from './triage-fields.js';
import {
  insertWritings,
  stateOf,
  updateWritings,
  type NewWriting,
  type Origin,
  type Past,
  type State,
  type Table,
} from './write.js';

export type PostState = State<Post>;
export type PostValues = Partial<Pick<PostState, PostField>>;
export type PostChange = PostValues & Past;
export type NewPost = NewWriting & PostValues & Pick<Post, 'kind' | 'title'> & { last_activity_at?: Date };

const POSTS: Table = { noun: 'post', fields: POST_FIELDS };
/** To set one of these is to have triaged the post. */
export const DECISIONS = [
  'status',
  ...triageFields.flatMap(({ decides, column }) => (decides ? column : [])),
] as const;
const VERSIONED = (Object.keys(POST_FIELDS) as PostField[]).filter(
  (name) => 'versioned' in POST_FIELDS[name],
);
const CLOSED: unknown[] = ['resolved', 'declined', 'duplicate'];
const EMPTIED = { title: '', body: '', tags: [], staff_tags: [], pinned: false };

/** What the author's answer does to a post that waited for it: it is back in the triage inbox. */
export const ANSWERED = { needs_info: false, triaged: false };

/** Creates posts, by the caller unless they name an author. Returns their ids. */
export async function createPosts(tx: Context, posts: NewPost[], origin: Origin = {}): Promise<number[]> {
  if (!origin.cause)
    await refuseReservedTags(
      tx,
      posts.flatMap(({ tags = [] }) => tags),
    );
  return insertWritings(
    tx,
    POSTS,
    posts.map(({ created_at = new Date(), last_activity_at = created_at, ...post }) => ({
      writing: {
        ...post,
        created_at,
        triaged: post.triaged ?? DECISIONS.some((name) => post[name] && post[name] !== 'open'),
      },
      columns: { last_activity_at },
    })),
    origin,
  );
}

/** What follows from a change, whoever makes it. An undo names every field itself. */
function withConsequences(
  { actor }: Context,
  post: PostState,
  change: PostChange,
  { cause }: Origin,
): PostChange {
  const { tags = post.tags, staff_tags = post.staff_tags } = change;
  const decided = cause !== 'undo' && DECISIONS.some((name) => change[name] && change[name] !== post[name]);
  const edited = VERSIONED.some(
    (name) => change[name] !== undefined && !isDeepStrictEqual(change[name], post[name]),
  );
  const answered = edited && !cause && actor.user?.id === post.author_id;
  const closed = cause !== 'undo' && change.status !== post.status && CLOSED.includes(change.status);
  const needs_info = change.needs_info ?? (answered || closed ? false : undefined);
  return {
    ...change,
    needs_info,
    staff_tags: tags.filter((tag) => staff_tags.includes(tag)),
    triaged:
      change.triaged ??
      (decided || (answered && post.needs_info && !needs_info ? ANSWERED.triaged : undefined)),
  };
}

/** A sweep or a renamed tag reaches posts by the hundred, and must not bring them all to the top of the board. */
const isNews = (changed: string[], { cause, amend }: Origin): boolean =>
  !amend && cause !== 'sweep' && cause !== 'retag' && cause !== 'set_aside' && !changed.every(isInternal);

/** `changePost` for any number. `decide` is given each post as it is under the lock. */
export const changePosts = (
  context: Context,
  ids: number[],
  decide: (post: PostState) => PostChange,
  origin: Origin = {},
): Promise<Change[]> =>
  context.transaction((tx) =>
    inBatches(ids, async (batch) => {
      const posts = await tx.db.orm.find(Post, {
        where: { id: In(batch) },
        order: { id: 'ASC' },
        lock: { mode: 'for_no_key_update' },
      });
      const edits = posts.map(stateOf).map((post) => ({
        row: post,
        wanted: { ...withConsequences(tx, post, decide(post), origin) },
        alongside(changed: string[], at: Date): Partial<Post> {
          if (changed.includes('deleted')) return EMPTIED;
          return isNews(changed, origin) && at > post.last_activity_at ? { last_activity_at: at } : {};
        },
      }));
      const added = edits.flatMap(
        ({ row, wanted }) => wanted.tags?.filter((tag) => !row.tags.includes(tag)) ?? [],
      );
      if (!origin.cause) await refuseReservedTags(tx, added);
      return updateWritings(tx, POSTS, edits, origin);
    }),
  );

/**
 * The one way to change a post: it locks the row, checks the version, writes the fields that differ and records
 * each. Whether the caller may is the operation's to check. Returns what changed.
 */
export const changePost = changingOne(changePosts);
