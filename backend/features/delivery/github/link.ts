import { In, IsNull, Not } from 'typeorm';
import type { Context } from '../../../core/index.js';
import { idsOf } from '../../../platform/lists.js';
import { shorten } from '../../../platform/markdown/index.js';
import { changePost, lockPosts, markLinked, Post } from '../../forum/posts/index.js';
import { announceThread, CodeLink } from '../../forum/threads/index.js';
import type { News, Repository, Rewrite, Work } from './events.js';
import { postsNamedIn } from './references.js';

const TITLE_CHARACTERS = 200;

/** `fixes` is undefined where the text no longer names the post. */
async function link(
  tx: Context,
  repository: Repository,
  work: Work,
  post: Post,
  fixes?: boolean,
): Promise<void> {
  const { ref, branch, kind, name, url, changed_at } = work;
  const which = { repository_key: repository.key, ref, post_id: post.id };
  const before = await tx.db.orm.findOneBy(CodeLink, which);
  // A mirror is pushed the same commits, and each has one say.
  const copy = { ...which, kind, repository_key: Not(repository.key), state: 'merged' } as const;
  if (kind === 'commit' && !before && (await tx.db.orm.existsBy(CodeLink, copy))) return;
  const resolves = work.lands && fixes === true && !before?.has_fixed;
  // Deliveries come twice, and out of order.
  if (before && before.changed_at > changed_at && !resolves) return;
  if (kind === 'commit' && before?.withdrawn && !work.lands) return;
  // A stranger's title is shown as it was when somebody merged it.
  const title =
    work.byStranger && !work.lands
      ? before?.state === 'merged'
        ? before.title
        : null
      : shorten(work.title, TITLE_CHARACTERS);
  const isPrivate = repository.private || before?.private === true;
  const now = {
    ...which,
    branch,
    kind,
    name,
    url,
    changed_at,
    state: before?.state === 'merged' ? before.state : work.state,
    title: isPrivate ? null : title,
    private: isPrivate,
    withdrawn: fixes === undefined,
    has_fixed: resolves || before?.has_fixed === true,
  };
  await tx.db.orm.upsert(CodeLink, now, ['repository_key', 'ref', 'post_id']);
  // A duplicate's status belongs to its merge.
  if (resolves && post.status !== 'duplicate')
    await changePost(tx, post, { status: 'resolved' }, { cause: 'github', reason: name });
  if (before?.state === now.state && before.withdrawn === now.withdrawn) return;
  await markLinked(tx, [post.id]);
  await announceThread(tx, post.id);
}

interface Reference {
  work: Work;
  id: number;
  fixes?: boolean;
}

/** An amend, a rebase and a squash each leave commits behind that will never be merged. One that is, comes back. */
async function withdrawReplaced(
  tx: Context,
  { key }: Repository,
  references: Reference[],
  rewrite?: Rewrite,
): Promise<void> {
  const open = await tx.db.orm.findBy(CodeLink, {
    repository_key: key,
    kind: 'commit',
    state: 'open',
    withdrawn: false,
  });
  for (const { id, post_id, ref, branch, title } of open) {
    const successors = references.filter((reference) => reference.id === post_id);
    if (successors.some(({ work }) => work.ref === ref)) continue;
    const rewritten =
      rewrite &&
      (ref === rewrite.tip || (branch === rewrite.branch && (rewrite.deleted || successors.length > 0)));
    const overtaken = successors.some(
      ({ work, fixes }) => work.lands && (fixes || (title && work.text.includes(title))),
    );
    if (!rewritten && !overtaken) continue;
    await tx.db.orm.update(CodeLink, id, { withdrawn: true });
    await announceThread(tx, post_id);
  }
}

/** Makes the links of these pull requests or commits what their texts now say. */
export async function linkWorks(
  tx: Context,
  repository: Repository,
  { works, rewrite }: News,
): Promise<void> {
  const { orm } = tx.db;
  const repository_key = repository.key;
  if (repository.private)
    await orm.update(CodeLink, { repository_key, private: false }, { private: true, title: null });

  const known = await orm.findBy(CodeLink, { repository_key, ref: In(works.map(({ ref }) => ref)) });
  const references = works.flatMap((work) => {
    const named = postsNamedIn(work.text, tx.url('/posts/'));
    const linked = known.filter(({ ref }) => ref === work.ref).map(({ post_id }) => post_id);
    return [...new Set([...named.keys(), ...linked])].map((id) => ({ work, id, fixes: named.get(id) }));
  });
  await lockPosts(tx, idsOf(references));
  for (const { work, id, fixes } of references) {
    const post = await orm.findOneBy(Post, { id, deleted_at: IsNull() });
    if (post) await link(tx, repository, work, post, fixes);
  }
  await withdrawReplaced(tx, repository, references, rewrite);
}
