import { z } from 'zod';
import {
  Conflict,
  done,
  filledText,
  id,
  Invalid,
  members,
  membersInBrowser,
  operation,
  text,
  timeArgument,
  type Context,
  type Member,
} from '../../../core/index.js';
import { screenForSecrets, warnings } from '../../people/credentials/index.js';
import { findVisibleComment } from '../comments/index.js';
import {
  checkAuthorOrStaff,
  checkEditable,
  checkInReach,
  checkOpen,
  findVisiblePost,
  postId,
} from '../posts/index.js';
import { findPoll, Poll, pollsOfThread, ShownPoll, type CountedPoll } from './poll.js';

const MOST_CHOICES = 20;

const NewPoll = z.object({
  question: filledText(300).trim(),
  choices: z
    .array(text(200))
    .overwrite((choices) => choices.map((choice) => choice.replace(/\s+/g, ' ').trim()).filter(Boolean))
    .refine(({ length }) => length >= 2 && length <= MOST_CHOICES, { error: 'polls:choice_count' })
    .refine((choices) => new Set(choices).size === choices.length, { error: 'polls:choice_twice' })
    .describe(`From 2 to ${MOST_CHOICES}, as plain text.`),
  multiple: z.boolean().default(false).describe('A member may pick several.'),
  closes_at: timeArgument.optional().describe('Left out, it stays open.'),
});

function checkClosing(closesAt: Date | undefined, before?: Date | null): void {
  if (closesAt && closesAt.getTime() !== before?.getTime() && closesAt < new Date())
    throw new Invalid('closes_at', 'polls:in_the_past');
}

export const checkPoll = operation({
  name: 'poll_check',
  summary: 'Whether a poll would be taken, before its post is made.',
  route: 'page',
  access: membersInBrowser,
  effect: 'read',
  input: NewPoll,
  output: done,
  run: (_, { closes_at }) => (checkClosing(closes_at), { ok: true }),
});

export const savePoll = operation({
  name: 'poll_save',
  summary:
    'Give a post of your own a poll, or change it. Once somebody has voted, only its closing time can change.',
  route: 'PUT /posts/:post_id/poll',
  access: members,
  effect: 'idempotent',
  input: NewPoll.extend({ post_id: postId }),
  output: ShownPoll.extend({ warnings }),
  run: (context, { post_id, closes_at, ...asked }) =>
    context.transaction(async (tx) => {
      const post = await findVisiblePost(tx, post_id, { lock: true });
      checkEditable(tx.actor, post);
      checkOpen(tx.actor, post);
      await checkInReach(tx, [post_id]);
      const [old] = (await pollsOfThread(tx, post_id))(null) ?? [];
      checkClosing(closes_at, old?.closes_at);
      const wordingOf = ({ question, choices, multiple }: typeof asked): string =>
        JSON.stringify([question, choices, multiple]);
      if (old?.voters && wordingOf(old) !== wordingOf(asked)) throw new Conflict('polls:voted_on');
      const { id } = await tx.db.orm.save(Poll, {
        ...(old ? { id: old.id } : { post_id, imported_voters: 0 }),
        ...(old?.voters ? {} : { ...asked, imported_counts: [] }),
        closes_at: closes_at ?? null,
      });
      return {
        ...(await findPoll(tx, id)),
        warnings: await screenForSecrets(tx, asked.question, ...asked.choices),
      };
    }),
});

export const pollId = id.describe('From `polls` in post_detail.');

async function findOwnPoll(tx: Context<Member>, id: number): Promise<CountedPoll> {
  const poll = await findPoll(tx, id);
  const post = await findVisiblePost(tx, poll.post_id, { lock: true });
  checkAuthorOrStaff(tx.actor, (poll.comment_id && (await findVisibleComment(tx, poll.comment_id))) || post);
  checkOpen(tx.actor, post);
  return poll;
}

export const closePoll = operation({
  name: 'poll_close',
  summary: 'End the voting now, as the poll’s author or as staff.',
  route: 'POST /polls/:poll_id/closing',
  access: membersInBrowser,
  effect: 'idempotent',
  input: z.object({ poll_id: pollId }),
  output: ShownPoll,
  run: (context, { poll_id }) =>
    context.transaction(async (tx) => {
      const { closed } = await findOwnPoll(tx, poll_id);
      if (!closed) await tx.db.orm.update(Poll, poll_id, { closes_at: () => "date_trunc('second', now())" });
      return findPoll(tx, poll_id);
    }),
});

export const deletePoll = operation({
  name: 'poll_delete',
  summary: 'Delete a poll and its votes, as its author or as staff.',
  route: 'DELETE /polls/:poll_id',
  access: membersInBrowser,
  effect: 'delete',
  input: z.object({ poll_id: pollId }),
  output: done,
  run: (context, { poll_id }) =>
    context.transaction(async (tx) => {
      await tx.db.orm.delete(Poll, (await findOwnPoll(tx, poll_id)).id);
      return { ok: true };
    }),
});
