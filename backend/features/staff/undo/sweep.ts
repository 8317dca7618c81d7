// "Hide it all" is an undo of a member, or of one of their tokens, that leaves edits and triage as they are.
import { z } from 'zod';
import { id, Invalid, NotFound, operation, staffInBrowser, time, type App } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { Credential } from '../../people/credentials/index.js';
import { reason, userId } from '../moderation/index.js';
import { runUndo } from './run.js';
import { Undo } from './undo.js';
import { checkRank } from './who-may.js';

export const ShownSweep = z.object({
  id: z.int(),
  user_id: z.int(),
  credential_id: z.int().nullable(),
  post_count: z.int(),
  comment_count: z.int(),
  created_at: time,
  undone_at: time.nullable(),
});
export type ShownSweep = z.input<typeof ShownSweep>;

/** Over `undos u`. */
export const selectSweeps = sql`
  SELECT u.sweep_id AS id, u.user_id, u.credential_id, u.post_count, u.comment_count, u.created_at, r.created_at AS undone_at
  FROM undos u LEFT JOIN undos r ON r.reverses_id = u.id WHERE u.sweep_id IS NOT NULL AND NOT u.restores`;

const showSweep = ({ db }: App, { sweep_id }: Undo): Promise<ShownSweep> =>
  db.one(sql`${selectSweeps} AND u.sweep_id = ${sweep_id}`);

export const sweepMember = operation({
  name: 'sweep_create',
  summary:
    'Hide every post and comment that one member, or one of their tokens, has written, and withdraw their votes, reports and suggestions. It can be undone.',
  route: 'POST /members/:user_id/sweeps',
  access: staffInBrowser,
  effect: 'update',
  input: z.object({
    user_id: userId,
    credential_id: id.optional().describe('Only what this token wrote or edited.'),
    reason,
  }),
  output: ShownSweep,
  async run(context, { user_id, credential_id = null, reason }) {
    await checkRank(context, user_id, true);
    if (credential_id && !(await context.db.orm.existsBy(Credential, { id: credential_id, user_id })))
      throw new Invalid('credential_id', 'moderation:foreign_token');
    const { undo } = await runUndo(context, { user_id, credential_id, sweep: true, reason });
    return showSweep(context, undo);
  },
});

export const undoSweep = operation({
  name: 'sweep_undo',
  summary: 'Bring back just what a sweep took. What is hidden for another reason too stays hidden.',
  route: 'POST /sweeps/:sweep_id/undo',
  access: staffInBrowser,
  effect: 'update',
  input: z.object({ sweep_id: id }),
  output: ShownSweep.extend({ still_hidden: z.int().describe('How many of them another sweep hides too.') }),
  async run(context, { sweep_id }) {
    const reversed = await context.db.orm.findOneBy(Undo, { sweep_id, restores: false });
    if (!reversed) throw new NotFound('moderation:no_sweep');
    const { undo } = await runUndo(context, { ...reversed, reversed });
    const { still_hidden } = await context.db.one<{ still_hidden: number }>(sql`
      SELECT count(*)::int AS still_hidden FROM activity WHERE undo_id = ${undo.id} AND type LIKE '%.sweep_ids' AND new_value <> '[]'`);
    return { ...(await showSweep(context, undo)), still_hidden };
  },
});
