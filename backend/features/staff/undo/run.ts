import { z } from 'zod';
import type { Context, Member } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { listedPosts, lockWithOriginals } from '../../forum/posts/index.js';
import { touchedBy, undoInForum } from './forum.js';
import { undoInManual } from './manual.js';
import { undoMilestones } from './milestones.js';
import { begin, draftOf, finish, type Order } from './record.js';
import { textsOf, undoTexts } from './texts.js';
import { SKIP_REASONS, Step, Undo, type Outcome, type Undoing } from './undo.js';
import { undoWaiting } from './waiting.js';
import { checkReversible } from './who-may.js';

/** Each kind of thing that a credential can do has a part here. What restores goes through them backwards. */
const PARTS = [undoWaiting, undoInForum, undoMilestones, undoInManual, undoTexts];
const PARTS_OF_SWEEP = [undoWaiting, undoInForum, undoTexts];

export const UndoResult = z.object({
  undo_id: z.int().nullable().describe('To undo this undo. Null for a dry run, and if nothing was undone.'),
  dry_run: z.boolean(),
  undone: z.array(Step),
  skipped: z.array(Step.extend({ reason: z.enum(SKIP_REASONS) })),
});
export type UndoResult = z.infer<typeof UndoResult>;

async function present(
  { db, actor }: Context<Member>,
  { undo: { user_id }, planned }: Undoing,
  outcomes: Outcome[],
): Promise<Pick<UndoResult, 'undone' | 'skipped'>> {
  const posts = await db.rows<{ id: number; title: string }>(sql`
    SELECT id, title FROM posts p WHERE id = ANY(${outcomes.flatMap(({ post_id }) => post_id ?? [])}) AND ${listedPosts(actor)}`);
  const titles = new Map<unknown, string>(
    posts.map(({ id, title }) => [id, planned.posts.get(id)?.title ?? title]),
  );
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

/** All at once and in order, with the duplicates that may reopen, so that it deadlocks with no other writer. */
async function lockAll(tx: Context, undoing: Undoing): Promise<void> {
  const ids = [...(await textsOf(tx, undoing)), ...(await touchedBy(tx, undoing))].map(
    ({ post_id }) => post_id,
  );
  const duplicates = await tx.db.rows<{ id: number }>(
    sql`SELECT id FROM posts WHERE duplicate_of = ANY(${ids})`,
  );
  await lockWithOriginals(tx, [...ids, ...duplicates.map(({ id }) => id)]);
}

async function carryOut(tx: Context<Member>, order: Order): Promise<UndoResult & { undo: Undo }> {
  const { since = new Date(0), dry_run = false, reversed, reason } = order;
  if (reversed) await checkReversible(tx, reversed.id);
  const undo = dry_run ? draftOf(tx.actor, order) : await begin(tx, order);
  const undoing: Undoing = { undo, since, dry_run, planned: { posts: new Map(), milestones: new Set() } };
  if (!dry_run) await lockAll(tx, undoing);
  const parts = undo.sweep_id ? PARTS_OF_SWEEP : PARTS;
  const outcomes: Outcome[][] = [];
  for (const part of undo.restores ? parts.toReversed() : parts) outcomes.push(await part(tx, undoing));

  const isKept = !dry_run && (undo.sweep_id !== null || outcomes.flat().some((outcome) => !outcome.reason));
  if (isKept) await finish(tx, undo, outcomes.flat(), reason);
  else if (!dry_run) await tx.db.orm.delete(Undo, undo.id);
  return {
    undo,
    undo_id: isKept ? undo.id : null,
    dry_run,
    ...(await present(tx, undoing, outcomes.flat())),
  };
}

/** Takes back what a member or credential did or, given `reversed`, that undo. A dry run plans it by the same steps. */
export const runUndo = (context: Context<Member>, order: Order): Promise<UndoResult & { undo: Undo }> =>
  order.dry_run
    ? carryOut(context, order)
    : context.transaction(async (tx) => {
        // They are rare and reach far, so they take turns.
        await tx.db.run(sql`SELECT pg_advisory_xact_lock(hashtext('stoa undo'))`);
        return carryOut(tx, order);
      });
