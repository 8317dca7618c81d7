import { z } from 'zod';
import {
  appearance,
  AVATAR_FOLDER,
  boundedCount,
  countUpTo,
  operation,
  staffInBrowser,
  time,
} from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';
import { isLive } from '../../people/credentials/index.js';
import { findOnRecord, madeBy, Standing, userId } from '../moderation/index.js';
import { selectSweeps, ShownSweep, writtenThrough } from '../undo/index.js';

const MOST_SHOWN = 50;

const Written = z.object({ post_count: boundedCount, comment_count: boundedCount });
const WritingToken = Written.extend({
  id: z.int(),
  name: z.string(),
  live: z.boolean(),
  last_used_at: time.nullable(),
});

const written = (userId: number, which: (noun: 'post' | 'comment') => Sql = () => sql`TRUE`): Sql => sql`
  ${countUpTo(sql`SELECT FROM posts w WHERE id IN (${madeBy(userId, 'posts')}) AND ${which('post')} AND deleted_at IS NULL`)} AS post_count,
  ${countUpTo(sql`SELECT FROM comments w WHERE id IN (${madeBy(userId, 'comments')}) AND ${which('comment')} AND deleted_at IS NULL`)} AS comment_count`;

export const memberRecord = operation({
  name: 'member_record',
  summary: "A member's standing, how much they and each of their tokens wrote, and the latest sweeps of it.",
  route: 'GET /members/:user_id',
  access: staffInBrowser,
  effect: 'read',
  input: z.object({ user_id: userId }),
  output: Standing.extend({
    ...Written.shape,
    ...appearance,
    bio: z.string(),
    consented_at: time.nullable(),
    tokens: z.array(WritingToken),
    sweeps: z.array(ShownSweep),
  }),
  async run(context, { user_id }) {
    const { db } = context;
    const member = await findOnRecord(context, user_id);
    return {
      ...member,
      name: member.display_name,
      avatar_url: member.avatar_key && AVATAR_FOLDER + member.avatar_key,
      ...(await db.one<z.input<typeof Written>>(sql`SELECT ${written(user_id)}`)),
      tokens: await db.rows<z.input<typeof WritingToken>>(sql`
        SELECT * FROM (
          SELECT c.id, c.name, c.last_used_at, ${isLive} AS live, ${written(user_id, (noun) => writtenThrough(sql`c.id`, noun))}
          FROM credentials c WHERE c.user_id = ${user_id}
        ) tokens WHERE post_count + comment_count > 0 OR EXISTS (SELECT FROM activity WHERE credential_id = tokens.id)
          OR EXISTS (SELECT FROM reports WHERE credential_id = tokens.id) OR EXISTS (SELECT FROM proposals WHERE credential_id = tokens.id AND outcome = 'open')
          OR EXISTS (SELECT FROM triage_suggestions WHERE credential_id = tokens.id)
        ORDER BY last_used_at DESC NULLS LAST LIMIT ${MOST_SHOWN}`),
      sweeps: await db.rows<ShownSweep>(sql`
        ${selectSweeps} AND u.user_id = ${user_id} ORDER BY r.id IS NULL DESC, u.id DESC LIMIT ${MOST_SHOWN}`),
    };
  },
});
