import { IsNull } from 'typeorm';
import { z } from 'zod';
import {
  author,
  authorWithId,
  id,
  isStaffInBrowser,
  membersInBrowser,
  NotFound,
  operation,
  time,
  timeArgument,
  type Context,
  type Member,
} from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { runUndo, UndoResult } from './run.js';
import { Undo } from './undo.js';
import { findCredential, mayReverse } from './who-may.js';

const MOST_LISTED = 20;
const dry_run = z.boolean().default(false).describe('Only tells what would happen.');

const ofCredential = {
  access: membersInBrowser,
  effect: 'update',
  input: z.object({ id, since: timeArgument.optional().describe('Only what it did from then on.'), dry_run }),
  output: UndoResult,
  run: async (context: Context<Member>, { id, ...options }: { id: number; since?: Date; dry_run: boolean }) =>
    runUndo(context, { ...(await findCredential(context, id)), ...options }),
} as const;

export const undoToken = operation({
  ...ofCredential,
  name: 'token_undo',
  summary:
    'Hide what a token created, and put back what it edited, voted for and triaged. What somebody else has changed ' +
    'since is left, and named in skipped. For its owner, and staff of no lower role, also once it is revoked.',
  route: 'POST /tokens/:id/undo',
});

export const undoClient = operation({
  ...ofCredential,
  name: 'oauth_client_undo',
  summary: 'As token_undo, for a client that was connected through OAuth.',
  route: 'POST /oauth/clients/:id/undo',
});

export const reverseUndo = operation({
  name: 'undo_reverse',
  summary: 'Undo an undo. For whoever made it, and other staff.',
  route: 'POST /undos/:undo_id/undo',
  access: membersInBrowser,
  effect: 'update',
  input: z.object({ undo_id: id, dry_run }),
  output: UndoResult,
  async run(context, { undo_id, dry_run }) {
    const reversed = await context.db.orm.findOneBy(Undo, { id: undo_id, sweep_id: IsNull() });
    if (!reversed || (reversed.user_id !== context.actor.user.id && !isStaffInBrowser(context.actor)))
      throw new NotFound('undo:no_token');
    return runUndo(context, { ...reversed, dry_run, reversed });
  },
});

const Made = z.object({
  id: z.int(),
  actor: author,
  reverses: z.boolean(),
  reversible: z.boolean(),
  created_at: time,
});

export const viewUndos = operation({
  name: 'undo_view',
  summary: 'A token or client, with the latest undos of what it did.',
  route: 'page',
  access: membersInBrowser,
  effect: 'read',
  input: z.object({ id }),
  output: z.object({ name: z.string(), user_id: z.int(), revoked: z.boolean(), undos: z.array(Made) }),
  async run(context, { id }) {
    const { db, actor } = context;
    const { name, user_id, revoked_at } = await findCredential(context, id);
    const undos = await db.rows<Undo & z.input<typeof Made>>(sql`
      SELECT u.*, ${authorWithId('u.actor_id')} AS actor, reverses_id IS NOT NULL AS reverses,
        NOT EXISTS (SELECT FROM undos WHERE reverses_id = u.id) AS reversible
      FROM undos u WHERE credential_id = ${id} AND sweep_id IS NULL ORDER BY id DESC LIMIT ${MOST_LISTED}`);
    return {
      name,
      user_id,
      revoked: revoked_at !== null,
      undos: undos.map((undo) => ({ ...undo, reversible: undo.reversible && mayReverse(actor, undo) })),
    };
  },
});

const Ended = z.object({ id: z.int(), name: z.string(), revoked_at: time });

export const listEnded = operation({
  name: 'undo_revoked_list',
  summary: 'Your lately revoked tokens and clients that did something, which can still be undone.',
  route: 'page',
  access: membersInBrowser,
  effect: 'read',
  input: z.object({}),
  output: z.object({ items: z.array(Ended) }),
  run: async ({ db, actor }) => ({
    items: await db.rows<z.input<typeof Ended>>(sql`
      SELECT id, name, revoked_at FROM credentials c
      WHERE user_id = ${actor.user.id} AND revoked_at IS NOT NULL AND organization_id IS NULL
        AND (EXISTS (SELECT FROM activity WHERE credential_id = c.id) OR EXISTS (SELECT FROM document_revisions WHERE credential_id = c.id)
          OR EXISTS (SELECT FROM reports WHERE credential_id = c.id) OR c.mode IS NOT NULL)
      ORDER BY revoked_at DESC LIMIT ${MOST_LISTED}`),
  }),
});
