import { Column, Entity, PrimaryColumn, PrimaryGeneratedColumn } from 'typeorm';
import { z } from 'zod';
import { NotFound, time, type Context } from '../../../core/index.js';
import { quick, sql, type Sql } from '../../../platform/database/index.js';
import { visibleInThread } from '../comments/index.js';
import { mayRead } from '../posts/index.js';

@Entity('polls')
export class Poll {
  @PrimaryGeneratedColumn() id!: number;
  @Column('int') post_id!: number;
  /** Only an import puts a poll in a comment, or several in one text. */
  @Column('int', { nullable: true }) comment_id!: number | null;
  @Column('text') question!: string;
  @Column('text', { array: true }) choices!: string[];
  @Column('boolean') multiple!: boolean;
  @Column({ type: 'timestamptz', precision: 3, nullable: true }) closes_at!: Date | null;
  /** The votes on the site that it came from, by choice. */
  @Column('int', { array: true }) imported_counts!: number[];
  @Column('int') imported_voters!: number;
}

@Entity('poll_votes')
export class PollVote {
  @PrimaryColumn('int') poll_id!: number;
  @PrimaryColumn('int') user_id!: number;
  @Column('text', { array: true }) choices!: string[];
}

export const ShownPoll = z.object({
  id: z.int(),
  question: z.string(),
  multiple: z.boolean(),
  closes_at: time.nullable(),
  closed: z.boolean(),
  voters: z.int(),
  results: z.array(z.object({ choice: z.string(), count: z.int(), mine: z.boolean() })),
});
export type ShownPoll = z.output<typeof ShownPoll>;

export type CountedPoll = Poll & z.input<typeof ShownPoll>;

/** The only way to load polls for a caller: one is seen with the text that holds it. `which` is over `polls poll`. */
const visiblePolls = ({ db, actor }: Context, which: Sql): Promise<CountedPoll[]> =>
  db.rows(
    quick(sql`
    SELECT poll.*, coalesce(poll.closes_at <= now(), FALSE) AS closed,
      poll.imported_voters + (SELECT count(*)::int FROM poll_votes WHERE poll_id = poll.id) AS voters,
      (SELECT json_agg(json_build_object('choice', choice, 'count', coalesce(imported, 0) + here, 'mine', mine) ORDER BY place)
        FROM unnest(poll.choices, poll.imported_counts) WITH ORDINALITY AS listed (choice, imported, place),
        LATERAL (
          SELECT count(*) AS here, coalesce(bool_or(v.user_id = ${actor.user?.id ?? 0}), FALSE) AS mine
          FROM poll_votes v WHERE v.poll_id = poll.id AND choice = ANY(v.choices)) votes) AS results
    FROM polls poll JOIN posts p ON p.id = poll.post_id
    WHERE ${which} AND ${mayRead(actor, 'p')} AND (poll.comment_id IS NULL
      OR EXISTS (SELECT FROM comments c WHERE c.id = poll.comment_id AND ${visibleInThread(actor)}))
    ORDER BY poll.id`),
  );

/** Gives the polls of a comment of this thread or, with null, of the post itself. Nothing where there is none. */
export async function pollsOfThread(
  context: Context,
  postId: number,
): Promise<(commentId: number | null) => CountedPoll[] | undefined> {
  const all = await visiblePolls(context, sql`poll.post_id = ${postId}`);
  return (commentId) => {
    const own = all.filter(({ comment_id }) => comment_id === commentId);
    return own.length > 0 ? own : undefined;
  };
}

export async function findPoll(context: Context, id: number): Promise<CountedPoll> {
  const [poll] = await visiblePolls(context, sql`poll.id = ${id}`);
  if (!poll) throw new NotFound('polls:not_found');
  return poll;
}
