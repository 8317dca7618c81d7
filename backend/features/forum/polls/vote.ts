import { z } from 'zod';
import { Conflict, Invalid, members, operation, text } from '../../../core/index.js';
import { checkMayReply, checkOpen, findVisiblePost } from '../posts/index.js';
import { pollId } from './manage.js';
import { findPoll, PollVote, ShownPoll } from './poll.js';

export const vote = operation({
  name: 'poll_vote',
  summary: 'Vote in a poll, in place of your earlier vote. Nobody sees who chose what.',
  route: 'PUT /polls/:poll_id/vote',
  access: members,
  effect: 'idempotent',
  input: z.object({
    poll_id: pollId,
    choices: z
      .array(text(1000))
      .max(200)
      .describe('As the poll spells them. An empty list takes your vote back.'),
  }),
  output: ShownPoll,
  run: (context, { poll_id, ...given }) =>
    context.transaction(async (tx) => {
      // With the post locked, its author cannot reword the poll under this vote.
      const post = await findVisiblePost(tx, (await findPoll(tx, poll_id)).post_id, { lock: true });
      checkOpen(tx.actor, post);
      await checkMayReply(tx, post);
      const poll = await findPoll(tx, poll_id);
      const choices = [...new Set(given.choices)];
      if (poll.closed) throw new Conflict('polls:is_closed');
      if (choices.some((choice) => !poll.choices.includes(choice)))
        throw new Invalid('choices', 'polls:no_such_choice');
      if (choices.length > 1 && !poll.multiple) throw new Invalid('choices', 'polls:only_one');
      const voter = { poll_id, user_id: tx.actor.user.id };
      if (choices.length === 0) await tx.db.orm.delete(PollVote, voter);
      else await tx.db.orm.upsert(PollVote, { ...voter, choices }, ['poll_id', 'user_id']);
      return findPoll(tx, poll_id);
    }),
});
