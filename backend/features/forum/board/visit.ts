import { Column, Entity, PrimaryColumn } from 'typeorm';
import { z } from 'zod';
import { membersInBrowser, operation, time } from '../../../core/index.js';
import { quick, sql } from '../../../platform/database/index.js';

const PAUSE_BETWEEN_VISITS_MS = 30 * 60_000;
const NOTED_EVERY_MS = 60_000;

@Entity('board_visits')
export class BoardVisit {
  @PrimaryColumn('int') user_id!: number;
  @Column('timestamptz') seen_at!: Date;
  /** When the visit before this one ended. It stays put while the member goes back and forth. */
  @Column('timestamptz', { nullable: true }) last_visit_at!: Date | null;
}

export const visitBoard = operation({
  name: 'board_visit',
  summary: 'Note that you look at the board, and learn when your last visit ended.',
  route: 'page',
  access: membersInBrowser,
  effect: 'idempotent',
  background: true,
  input: z.object({}),
  output: z.object({ last_visit_at: time.nullable() }),
  async run({ db, actor: { user } }) {
    const visit = await db.first<BoardVisit>(
      quick(sql`SELECT * FROM board_visits WHERE user_id = ${user.id}`),
    );
    const now = new Date();
    const away = now.getTime() - (visit?.seen_at.getTime() ?? 0);
    const last_visit_at = (away > PAUSE_BETWEEN_VISITS_MS ? visit?.seen_at : visit?.last_visit_at) ?? null;
    // A read should not wait for the disk.
    if (away > NOTED_EVERY_MS)
      await db.run(sql`
        INSERT INTO board_visits (user_id, seen_at, last_visit_at) VALUES (${user.id}, ${now}, ${last_visit_at})
        ON CONFLICT (user_id) DO UPDATE SET seen_at = excluded.seen_at, last_visit_at = excluded.last_visit_at
        RETURNING set_config('synchronous_commit', 'off', TRUE)`);
    return { last_visit_at };
  },
});
