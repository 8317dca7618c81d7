// What a crowd of followers costs the member who comments, and how long the crowd waits for its notifications.
import { setTimeout } from 'node:timers/promises';
import { OwnSite } from '../support/site.js';

const ROUNDS = 9;

const median = (times: number[]) => Math.round(times.toSorted((a, b) => a - b)[times.length >> 1]);
const site = new OwnSite({});

async function measure(followers: number) {
  const author = await site.member();
  const { id: post_id } = await author.call('post_create', {
    kind: 'bug',
    title: `Followed by ${followers}`,
  });
  await site.sql(
    `WITH crowd AS (INSERT INTO users (username) SELECT $3 || n FROM generate_series(1, $2::int) n RETURNING id)
    INSERT INTO post_reactions (post_id, user_id, reaction) SELECT $1, id, 'support' FROM crowd`,
    [post_id, followers, `follower-${post_id}-`],
  );
  await site.sql('ANALYZE');
  const [answered, delivered]: number[][] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    const { id } = await author.call('comment_create', { post_id, body: `Round ${round}` });
    answered.push(performance.now() - start);
    const told = async () =>
      (await site.sql('SELECT count(*)::int FROM notifications WHERE cause = $1', [`comment:${id}`]))[0]
        .count;
    while ((await told()) < followers) await setTimeout(20);
    delivered.push(performance.now() - start);
  }
  return { followers, 'comment_create, ms': median(answered), 'in every inbox, ms': median(delivered) };
}

try {
  await site.create();
  console.table([await measure(1), await measure(1000), await measure(10_000)]);
} finally {
  await site.remove();
}
