// A duplicate's supporters count on its original, and are remembered so that they can go back.
import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Context } from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';
import { MergedSupport } from '../../forum/reactions/index.js';
import { Post, type PostStatus } from '../../forum/posts/index.js';

@Entity('merges')
export class Merge {
  @PrimaryColumn('int') duplicate_id!: number;
  @Column('text') status_before!: PostStatus;
}

/** Adds the supporters that meet `which`, a condition over `merged_supports s`, and notes who was new there. */
async function carrySupport({ db }: Context, originalId: number, which: Sql): Promise<void> {
  await db.run(sql`
    WITH carried AS (
      INSERT INTO post_reactions (post_id, user_id, reaction, created_at)
      SELECT ${originalId}::int, s.user_id, 'support', min(s.created_at) FROM merged_supports s WHERE ${which} GROUP BY s.user_id
      ON CONFLICT DO NOTHING RETURNING user_id, created_at
    )
    UPDATE merged_supports s SET added = TRUE FROM carried
    WHERE ${which} AND s.user_id = carried.user_id AND s.created_at = carried.created_at`);
}

/**
 * An import knows only how many voted, and has each post's votes held by the same stand-ins: `voter-1.…`, `voter-2.…`.
 * Those of a duplicate are other people than the original's, so they take the numbers after its last.
 */
async function renumberStandIns({ db }: Context, duplicateId: number, originalId: number): Promise<void> {
  const number = sql`(CASE WHEN u.kind <> 'person' THEN substring(u.username FROM '^voter-([0-9]+)[.][a-z]+-votes$') END)::int`;
  const renumbered = sql`
    SELECT u.id, u.kind, regexp_replace(u.username, '[0-9]+', (row_number() OVER (ORDER BY u.id) + last)::text) AS username
    FROM merged_supports s JOIN users u ON u.id = s.user_id, (
      SELECT max(${number}) AS last FROM post_reactions r JOIN users u ON u.id = r.user_id
      WHERE r.post_id = ${originalId} AND r.reaction = 'support'
    ) original WHERE s.duplicate_id = ${duplicateId} AND ${number} IS NOT NULL AND last IS NOT NULL`;
  const voters = await db.rows<{ id: number }>(renumbered);
  if (voters.length === 0) return;
  const given = sql`json_to_recordset(${JSON.stringify(voters)}) AS v (id int, kind text, username text)`;
  await db.run(
    sql`INSERT INTO users (username, kind) SELECT username, kind FROM ${given} ON CONFLICT DO NOTHING`,
  );
  await db.run(sql`
    WITH old AS (
      DELETE FROM merged_supports WHERE duplicate_id = ${duplicateId} AND user_id = ANY(${voters.map(({ id }) => id)}) RETURNING *
    ) INSERT INTO merged_supports (duplicate_id, user_id, created_at, stands_for)
    SELECT old.duplicate_id, u.id, old.created_at, v.id
    FROM old JOIN ${given} ON v.id = old.user_id JOIN users u ON lower(u.username) = v.username
    ORDER BY u.id`);
}

export async function moveSupport(tx: Context, duplicateId: number, originalId: number): Promise<void> {
  await tx.db.run(sql`
    WITH moved AS (DELETE FROM post_reactions WHERE post_id = ${duplicateId} AND reaction = 'support' RETURNING *)
    INSERT INTO merged_supports (duplicate_id, user_id, created_at) SELECT post_id, user_id, created_at FROM moved`);
  await renumberStandIns(tx, duplicateId, originalId);
  await carrySupport(tx, originalId, sql`s.duplicate_id = ${duplicateId}`);
}

/** Who withdrew their support meanwhile gets none back, and who gave it anew keeps it on the original too. */
export async function returnSupport(tx: Context, duplicateId: number, originalId: number): Promise<void> {
  const stillSupporting = sql`
    s.duplicate_id = ${duplicateId} AND r.post_id = ${originalId} AND r.user_id = s.user_id AND r.reaction = 'support'`;
  await tx.db.run(sql`
    INSERT INTO post_reactions (post_id, user_id, reaction, created_at)
    SELECT s.duplicate_id, coalesce(s.stands_for, s.user_id), 'support', s.created_at FROM merged_supports s, post_reactions r
    WHERE ${stillSupporting} ON CONFLICT DO NOTHING`);
  const taken = await tx.db.rows<{ user_id: number }>(sql`
    DELETE FROM post_reactions r USING merged_supports s
    WHERE ${stillSupporting} AND s.added AND r.created_at = s.created_at RETURNING r.user_id`);
  // Some of them also support another duplicate of the same original.
  await carrySupport(
    tx,
    originalId,
    sql`
    s.user_id = ANY(${taken.map(({ user_id }) => user_id)})
    AND s.duplicate_id IN (SELECT id FROM posts WHERE duplicate_of = ${originalId} AND id <> ${duplicateId})`,
  );
}

/** Runs `work` while the post has its own supporters back, however many merges have carried them on. */
export async function asIfUnmerged(tx: Context, postId: number, work: () => Promise<void>): Promise<void> {
  const { duplicate_of } = await tx.db.orm.findOneByOrFail(Post, { id: postId });
  if (!duplicate_of || !(await tx.db.orm.existsBy(Merge, { duplicate_id: postId }))) return work();
  await asIfUnmerged(tx, duplicate_of, async () => {
    await returnSupport(tx, postId, duplicate_of);
    await tx.db.orm.delete(MergedSupport, { duplicate_id: postId });
    await work();
    await moveSupport(tx, postId, duplicate_of);
  });
}

/** For one whose own support of a post is taken back, and who supports a duplicate of it too. */
export const supportThroughDuplicates = (tx: Context, postId: number, userId: number): Promise<void> =>
  carrySupport(
    tx,
    postId,
    sql`s.user_id = ${userId} AND s.duplicate_id IN (SELECT id FROM posts WHERE duplicate_of = ${postId})`,
  );
