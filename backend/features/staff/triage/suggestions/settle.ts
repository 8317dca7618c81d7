import { In } from 'typeorm';
import { z } from 'zod';
import {
  Conflict,
  id,
  NotFound,
  operation,
  staffInBrowser,
  type Context,
  type Member,
} from '../../../../core/index.js';
import { sql } from '../../../../platform/database/index.js';
import { onChange } from '../../../site/activity/index.js';
import { findVisiblePost } from '../../../forum/posts/index.js';
import { applyTriage, lockFor } from '../change.js';
import { resultOf, TriageResult, type Outcome } from '../result.js';
import { overtakenFields, staleFields } from './shifts.js';
import { Suggestion } from './suggestion.js';

const MOST_SETTLED = 200;

const ids = z.array(id).min(1).max(MOST_SETTLED).describe('Of suggestions.');

const gone = (): NotFound => new NotFound('triage-errors:no_suggestion');

/** The change is made in the name of whoever accepts it, as it is now their decision. */
const accept = (
  context: Context<Member>,
  suggestion: Suggestion | undefined,
  force: boolean,
): Promise<Outcome> =>
  context.transaction(async (tx) => {
    if (!suggestion) throw gone();
    const { id, post_id, change, reason, shifts } = suggestion;
    const entry = { ...change, post_id, reason: reason ?? undefined };
    await lockFor(tx, entry);
    const taken = await tx.db.first<{ overtaken: string[] }>(sql`
      DELETE FROM triage_suggestions s WHERE id = ${id} AND NOT withdrawn RETURNING ${overtakenFields} AS overtaken`);
    if (!taken) throw gone();
    const stale = staleFields(shifts, await findVisiblePost(tx, post_id), taken.overtaken);
    if (stale.length > 0 && !force)
      throw new Conflict('triage-errors:stale', { fields: stale.join(', ') }, { stale_fields: stale });
    return (await applyTriage(tx, entry)).length > 0 ? 'applied' : 'unchanged';
  });

export const acceptSuggestions = operation({
  name: 'triage_suggestion_accept',
  summary:
    'Make these suggested changes, oldest first. One that is stale fails with CONFLICT and keeps waiting, as does any that fails.',
  route: 'POST /triage/suggestions/accept',
  access: staffInBrowser,
  effect: 'update',
  input: z.object({
    ids,
    force: z.boolean().default(false).describe('Also where a field has changed since.'),
  }),
  output: z.object({ results: z.array(TriageResult.extend({ id: z.int(), post_id: z.int().nullable() })) }),
  async run(context, { ids, force }) {
    const waiting = await context.db.orm.findBy(Suggestion, { id: In(ids), withdrawn: false });
    const results = [];
    for (const id of new Set(ids.toSorted((a, b) => a - b))) {
      const suggestion = waiting.find((candidate) => candidate.id === id);
      const result = await resultOf(context, accept(context, suggestion, force));
      results.push({ id, post_id: suggestion?.post_id ?? null, ...result });
    }
    return { results };
  },
});

export const dismissSuggestions = operation({
  name: 'triage_suggestion_dismiss',
  summary: 'Drop these suggestions. Their posts come back to the queue.',
  route: 'POST /triage/suggestions/dismiss',
  access: staffInBrowser,
  effect: 'delete',
  input: z.object({ ids }),
  output: z.object({ dismissed: z.int().describe('How many of them were waiting.') }),
  run: async ({ db }, { ids }) => ({
    dismissed: (await db.orm.delete(Suggestion, { id: In(ids), withdrawn: false })).affected ?? 0,
  }),
});

/** A suggestion may quote its post. */
export const forgetWithPost = onChange(['post.deleted'], ({ db }, { post_id }) =>
  db.orm.delete(Suggestion, { post_id }),
);
