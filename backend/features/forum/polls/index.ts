import { feature } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { onChange } from '../../site/activity/index.js';
import { checkPoll, closePoll, deletePoll, savePoll } from './manage.js';
import { Poll, PollVote } from './poll.js';
import { vote } from './vote.js';

export { pollsOfThread, ShownPoll } from './poll.js';

export const polls = feature({
  operations: [checkPoll, savePoll, closePoll, deletePoll, vote],
  entities: [Poll, PollVote],
  subscribers: [
    onChange(['post.deleted', 'comment.deleted'], async ({ db }, { post_id, comment_id }) => {
      await db.run(
        sql`DELETE FROM polls WHERE post_id = ${post_id} AND comment_id IS NOT DISTINCT FROM ${comment_id}::int`,
      );
    }),
  ],
  personalData: {
    poll_votes: (userId) => sql`SELECT poll_id AS id, choices FROM poll_votes WHERE user_id = ${userId}`,
  },
});
