import { z } from 'zod';
import { boundedCount, countUpTo, operation, ROLES, triagers, type Context } from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';
import { inReadableSpace, visibleMilestones } from '../../forum/milestones/index.js';
import { browsingQuery, listedPosts, type PostFilters } from '../../forum/posts/index.js';
import { Gap, Miss, readGaps, recentMisses, solvedSince } from '../../search/index.js';
import { anyPost, sizeOf, suggestionCount } from './counts.js';
import { queueQuery } from './queue.js';

const MISSES = 20;
const GAPS = 10;
const SOLVED_DAYS = 30;

const Overview = z.object({
  mode: z.string().describe('What post_triage does for you: suggest or apply.'),
  tags: z.array(z.object({ name: z.string(), count: boundedCount, description: z.string() })),
  milestones: z
    .array(z.object({ name: z.string(), due_on: z.string().nullable() }))
    .describe('Not yet released.'),
  staff: z.array(z.object({ username: z.string(), role: z.enum(ROLES) })),
  queues: z.object({
    untriaged: boundedCount,
    suggestions: boundedCount,
    needs_reply: boundedCount,
    needs_info: boundedCount,
    assigned_to_me: boundedCount.describe('Open, planned or in progress.'),
  }),
  failed_searches: z.array(Miss).describe('The latest searches that nothing answered.'),
  gaps: z.array(Gap.omit({ id: true })).describe('What the manual lacks most. Fill one with doc_suggest.'),
  solved_without_post: z.int().describe(`Questions that an answer solved in the last ${SOLVED_DAYS} days.`),
});
type Overview = z.input<typeof Overview>;

export const teamOverview = operation({
  name: 'team_overview',
  title: "See the team's work",
  summary:
    'Call this first. It gives the tags, milestones and staff that you can choose from, the size of each queue, ' +
    'and the gaps in the manual.',
  route: 'GET /triage/overview',
  access: triagers,
  effect: 'read',
  input: z.object({}),
  output: Overview,
  async run(context) {
    const { db, actor } = context;
    const sizeOfList = (filters: PostFilters): Sql =>
      sizeOf(browsingQuery(actor, { ...filters, sort: 'new' }, anyPost));
    return {
      mode: actor.bearer?.mode ?? 'apply',
      tags: await tagsInUse(context),
      milestones: await db.rows<Overview['milestones'][number]>(sql`
        SELECT name, due_on::text FROM milestones m WHERE released_at IS NULL AND ${inReadableSpace(actor)}
          AND (${visibleMilestones(actor)} OR NOT EXISTS (SELECT FROM posts WHERE milestone_id = m.id))
        ORDER BY due_on, name LIMIT 100`),
      staff: await db.rows<Overview['staff'][number]>(
        sql`SELECT username, role FROM users WHERE role <> 'member' ORDER BY username`,
      ),
      queues: await db.one<Overview['queues']>(sql`
        SELECT ${sizeOf(queueQuery(actor, {}, anyPost))} AS untriaged, ${suggestionCount(actor)} AS suggestions,
          ${sizeOfList({ needs_reply: true })} AS needs_reply, ${sizeOfList({ needs_info: true })} AS needs_info,
          ${sizeOfList({ assignee: 'me', statuses: ['open', 'planned', 'in_progress'] })} AS assigned_to_me`),
      failed_searches: await recentMisses(context, MISSES),
      gaps: (await readGaps(context)).slice(0, GAPS),
      solved_without_post: await solvedSince(context, new Date(Date.now() - (SOLVED_DAYS - 1) * 86_400_000)),
    };
  },
});

/** Those on offer, and those that the latest posts use most. */
const tagsInUse = ({ db, actor }: Context): Promise<Overview['tags']> =>
  db.rows(sql`
    SELECT name, coalesce(o.description, '') AS description,
      ${countUpTo(sql`SELECT FROM post_tags t JOIN posts p USING (id) WHERE t.tag = name AND ${listedPosts(actor)}`)} AS count
    FROM offered_tags o FULL JOIN (
      SELECT name FROM (SELECT p.tags FROM posts p WHERE ${listedPosts(actor)} ORDER BY p.last_activity_at DESC LIMIT 2000) recent,
        unnest(tags) AS name
      GROUP BY name ORDER BY count(*) DESC, name LIMIT 100
    ) used USING (name) ORDER BY count DESC, name`);
