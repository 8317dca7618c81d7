// Triage with a new name makes a milestone. An undo removes it again, unless somebody has taken it up.
import { MoreThanOrEqual } from 'typeorm';
import type { Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { findMilestone, Milestone } from '../../forum/posts/index.js';
import { Undo, type Outcome, type Undoing } from './undo.js';

async function bringBack(tx: Context, { undo, dry_run, planned }: Undoing): Promise<Outcome[]> {
  const { milestones } = await tx.db.orm.findOneByOrFail(Undo, { id: undo.reverses_id ?? 0 });
  const outcomes: Outcome[] = [];
  for (const { id, name } of milestones) {
    const isTaken = (await findMilestone(tx, name)) !== null;
    outcomes.push({ field: 'new_milestone', title: name, ...(isTaken && { reason: 'changed_since' }) });
    if (isTaken) continue;
    planned.milestones.add(id);
    if (!dry_run)
      await tx.db.run(
        sql`INSERT INTO milestones (id, name, credential_id) VALUES (${id}, ${name}, ${undo.credential_id})`,
      );
  }
  return outcomes;
}

export async function undoMilestones(tx: Context, undoing: Undoing): Promise<Outcome[]> {
  const { undo, since, dry_run, planned } = undoing;
  if (undo.restores) return bringBack(tx, undoing);
  const made = await tx.db.orm.find(Milestone, {
    where: { credential_id: undo.credential_id ?? 0, created_at: MoreThanOrEqual(since) },
    order: { id: 'ASC' },
    lock: dry_run ? undefined : { mode: 'pessimistic_write' },
  });
  const outcomes: Outcome[] = [];
  for (const { id, name, description, due_on, released_at } of made) {
    const posts = await tx.db.rows<{ id: number }>(sql`SELECT id FROM posts WHERE milestone_id = ${id}`);
    const isKept =
      [description, due_on, released_at].some(Boolean) ||
      posts.some((post) => planned.posts.get(post.id)?.milestone_id === undefined) ||
      [...planned.posts.values()].some(({ milestone_id }) => milestone_id === id);
    outcomes.push({ field: 'new_milestone', title: name, ...(isKept && { reason: 'changed_since' }) });
    if (isKept || dry_run) continue;
    await tx.db.orm.delete(Milestone, id);
    undo.milestones.push({ id, name });
  }
  return outcomes;
}
