import type { Site } from '../support/site.js';
import { sampleText } from './sample-text.js';

const BATCH = 100_000;
const text = sampleText(2);

// Rows are written straight to the tables, as filing a million posts one by one would take hours.
// A hash of the number spreads authors, kinds, tags and times. One tag and one status are rare.
// A post is filed each minute, up to a few days ago, so that the charts have their full load.
const POSTS = `
  INSERT INTO posts (kind, title, body, excerpt, tags, status, author_id, created_at, last_activity_at,
    assignee_id, priority, milestone_id, triaged, needs_info)
  SELECT (ARRAY['bug', 'bug', 'feature', 'question', 'discussion'])[1 + h % 5], ($3::text[])[1 + n % 500], ($4::text[])[1 + h % 500],
    left(($4::text[])[1 + h % 500], 280),
    CASE WHEN n % 397 = 0 THEN '{}' WHEN n % 400 = 0 THEN '{rare}' WHEN h % 7 = 0 THEN ARRAY['area-' || h % 19, 'docs']
      ELSE ARRAY['area-' || h % 19] END,
    CASE WHEN n % 401 = 0 THEN 'planned' ELSE (ARRAY['open', 'open', 'resolved'])[1 + h % 3] END,
    1 + h % 97, start + n * interval '1 minute', start + (n + h % 5000) * interval '1 minute',
    CASE WHEN h % 23 = 0 THEN 1 + h % 4 END, CASE WHEN n % 403 = 0 THEN 'urgent' WHEN h % 11 = 0 THEN 'normal' END,
    CASE WHEN n % 100 = 0 THEN (n + 9999) / 10000 END, n % 5 > 0, n % 399 = 0
  FROM generate_series($1::int, $2::int) n, LATERAL (SELECT abs(hashint4(n) / 2) AS h) hashed,
    (SELECT now() - ($5::int + 5000) * interval '1 minute' AS start) began`;

/** The member is one of 97 authors, so what is theirs grows with the site, as do their inbox and the staff's lists. */
export async function seedLargeSite(site: Site, posts: number) {
  const [member, admin] = [await site.member(), await site.admin()];
  await site.sql(
    `INSERT INTO users (username, kind) SELECT 'sample-' || n, 'sample' FROM generate_series(1, 1000) n`,
  );
  // Each holds 100 posts.
  await site.sql(
    `INSERT INTO milestones (name) SELECT 'v' || n FROM generate_series(1, ${Math.ceil(posts / 10_000)}) n`,
  );
  const samples = Array.from({ length: 500 }, text.post);
  for (let done = 0; done < posts; done += BATCH) {
    await site.sql(POSTS, [
      done + 1,
      Math.min(posts, done + BATCH),
      samples.map(({ title }) => title),
      samples.map(({ body }) => body),
      posts,
    ]);
  }
  // A thread of a hundredth of the posts, so 10,000 comments on the large site; and 20 under one post in 50.
  const [long, short] = [posts / 2 + 1, posts / 2];
  const comments =
    'INSERT INTO comments (post_id, body, excerpt, author_id) SELECT post, $1::text, left($1, 280), 1 + n % 1000 FROM';
  // The long one lies between the others, so that no walk over all comments meets it early.
  for (const threads of [
    `generate_series(50, ${short}, 50) post, generate_series(1, 20) n`,
    `(VALUES (${long})) thread (post), generate_series(1, ${posts / 100}) n`,
    `generate_series(${short + 50}, ${posts}, 50) post, generate_series(1, 20) n`,
  ])
    await site.sql(`${comments} ${threads}`, [text.comment()]);
  await site.sql(`
    INSERT INTO post_reactions (post_id, user_id, reaction)
    SELECT post, n, 'support' FROM generate_series(25, ${posts}, 25) post, generate_series(1, 1 + post % 7) n`);
  const oneIn100 = `FROM generate_series(100, ${posts}, 100) post`;
  await site.sql(`
    INSERT INTO reports (reporter_id, post_id, reason, details, outcome)
    SELECT 1 + post % 3, post, 'spam', '', CASE WHEN post > ${posts} - 3000 THEN 'pending' ELSE 'dismissed' END ${oneIn100};
    INSERT INTO notifications (user_id, kind, cause, actor_id, post_id, classifications, path, mail_due)
    SELECT ${member.id}, 'mention', post, ${admin.id}, post, '{}', '/posts/' || post, FALSE ${oneIn100};
    INSERT INTO activity (type, actor_id, post_id, old_value, new_value, via_agent, created_at)
    SELECT 'post.locked', ${admin.id}, post, 'false', 'true', FALSE, now() - post * interval '1 second' ${oneIn100}`);
  const workflow = JSON.stringify({ nodes: [{ id: 'a' }], edges: [] });
  const share = await member.call('workflow_share_create', { title: 'Sample workflow', workflow });
  await site.sql('VACUUM ANALYZE');
  return { member, admin, long, short, share: share.id };
}
