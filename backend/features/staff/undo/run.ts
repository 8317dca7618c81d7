import { IsNull, Not } from 'typeorm';
import { z } from 'zod';
import {
  Conflict,
  Forbidden,
  isStaffInBrowser,
  NotFound,
  type Context,
  type Member,
} from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { recordAudit } from '../../site/audit/index.js';
import { User } from '../../people/accounts/index.js';
import { Credential } from '../../people/credentials/index.js';
import { listedPosts, lockWithOriginals } from '../../forum/posts/index.js';
import { touchedBy, undoInForum } from './forum.js';
import { undoInManual } from './manual.js';
import { undoInSuggestions } from './suggestions.js';
import { textsOf, undoTexts } from './texts.js';
import { SKIP_REASONS, Step, Undo, type Outcome, type Undoing } from './undo.js';

/** Each kind of thing that a member can do has a part here. */
const PARTS = [undoInForum, undoInManual, undoInSuggestions, undoTexts];

export const UndoResult = z.object({
  undo_id: z.int().nullable().describe('To undo this undo. Null for a dry run, and if nothing was undone.'),
  dry_run: z.boolean(),
  undone: z.array(Step),
  skipped: z.array(Step.extend({ reason: z.enum(SKIP_REASONS) })),
});
export type UndoResult = z.infer<typeof UndoResult>;

type Owned = Credential & { user_id: number; credential_id: number };

/** A credential for the forum, revoked or not, as its owner and staff may find it. */
export async function findCredential({ db, actor }: Context<Member>, id: number): Promise<Owned> {
  const user_id = isStaffInBrowser(actor) ? Not(IsNull()) : actor.user.id;
  const credential = await db.orm.findOneBy(Credential, { id, user_id, organization_id: IsNull() });
  if (!credential?.user_id) throw new NotFound('undo:no_token');
  return { ...credential, user_id: credential.user_id, credential_id: id };
}

async function present(
  { db, actor }: Context<Member>,
  { user_id }: Undo,
  outcomes: Outcome[],
): Promise<Pick<UndoResult, 'undone' | 'skipped'>> {
  const posts = await db.rows<{ id: number; title: string }>(sql`
    SELECT id, title FROM posts p WHERE id = ANY(${outcomes.flatMap(({ post_id }) => post_id ?? [])}) AND ${listedPosts(actor)}`);
  const titles = new Map<unknown, string>(posts.map(({ id, title }) => [id, title]));
  const steps = outcomes
    .filter(({ field }) => field !== 'star' || actor.user.id === user_id)
    .map((outcome) => ({
      post_id: null,
      comment_id: null,
      slug: null,
      title: titles.get(outcome.post_id) ?? null,
      ...outcome,
    }));
  return {
    undone: steps.filter(({ reason }) => !reason),
    skipped: steps.flatMap(({ reason, ...step }) => (reason ? { ...step, reason } : [])),
  };
}

type Done = UndoResult & { undo: Undo };

/** Carries a result out of a transaction that must leave nothing behind. */
class RolledBack extends Error {
  constructor(readonly result: Done) {
    super();
  }
}

interface Options extends Pick<Undo, 'user_id' | 'credential_id'> {
  sweep?: boolean;
  reversed?: Undo;
  since?: Date;
  dry_run?: boolean;
  reason?: string;
}

async function begin({ db, actor }: Context<Member>, options: Options): Promise<Undo> {
  const { user_id, credential_id, sweep, reversed } = options;
  if (reversed && reversed.actor_id !== actor.user.id && !isStaffInBrowser(actor))
    throw new Forbidden('undo:by_staff');
  if (reversed && (await db.orm.existsBy(Undo, { reverses_id: reversed.id })))
    throw new Conflict('undo:already_reversed');
  // Asked for again, the sweep that stands takes in what is new, so that one reversal brings all back.
  const standing = await db.first<Undo>(sql`
    SELECT * FROM undos u WHERE ${sweep ?? false} AND user_id = ${user_id} AND credential_id IS NOT DISTINCT FROM ${credential_id}
      AND sweep_id IS NOT NULL AND NOT restores AND NOT EXISTS (SELECT FROM undos WHERE reverses_id = u.id)`);
  const undo =
    standing ??
    (await db.one<Undo>(sql`
    INSERT INTO undos (user_id, credential_id, actor_id, reverses_id, restores)
    VALUES (${user_id}, ${credential_id}, ${actor.user.id}, ${reversed?.id ?? null}, ${reversed?.restores === false}) RETURNING *`));
  return { ...undo, sweep_id: undo.sweep_id ?? reversed?.sweep_id ?? (sweep ? undo.id : null) };
}

async function finish(tx: Context, undo: Undo, outcomes: Outcome[], reason?: string): Promise<void> {
  const { user_id, credential_id: token, sweep_id, reverses_id, restores } = undo;
  const texts = outcomes.filter(({ field, reason }) => field === 'visibility' && !reason);
  const comments = texts.filter(({ comment_id }) => comment_id).length;
  const posts = texts.length - comments;
  const [post_count, comment_count] = [undo.post_count + posts, undo.comment_count + comments];
  await tx.db.orm.save(Undo, { ...undo, post_count, comment_count });
  if (sweep_id && !token) await tx.db.orm.update(User, user_id, { bio_hidden: !restores });
  const [made, reversed] = sweep_id
    ? (['sweep', 'undo_sweep'] as const)
    : (['undo_token', 'reverse_undo'] as const);
  const details = sweep_id ? { token, posts, comments, reason } : { token };
  await recordAudit(tx, `member.${reverses_id ? reversed : made}`, { user_id }, details);
}

/** Takes back what a member or credential did or, given `reversed`, that undo. A dry run does it all too, so its preview is exact. */
export async function runUndo(context: Context<Member>, options: Options): Promise<Done> {
  const { since = new Date(0), dry_run = false } = options;
  try {
    return await context.transaction(async (tx) => {
      // One at a time, with all its posts taken at once and in order, so that no two wait for each other.
      await tx.db.run(sql`SELECT pg_advisory_xact_lock(hashtext('stoa undo'))`);
      const undo = await begin(tx, options);
      const undoing = { undo, since };
      const places = [...(await textsOf(tx, undoing)), ...(await touchedBy(tx, undoing))];
      await lockWithOriginals(
        tx,
        places.map(({ post_id }) => post_id),
      );
      const outcomes: Outcome[] = [];
      for (const part of undo.sweep_id ? [undoTexts] : undo.restores ? PARTS.toReversed() : PARTS)
        outcomes.push(...(await part(tx, undoing)));
      const result = { undo, undo_id: undo.id, dry_run, ...(await present(tx, undo, outcomes)) };
      if (dry_run || (!undo.sweep_id && outcomes.every(({ reason }) => reason)))
        throw new RolledBack({ ...result, undo_id: null });
      await finish(tx, undo, outcomes, options.reason);
      return result;
    });
  } catch (error) {
    if (error instanceof RolledBack) return error.result;
    throw error;
  }
}
