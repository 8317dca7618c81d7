import { z } from 'zod';
import { adminsInBrowser, operation } from '../../../core/index.js';
import { raw, sql, type Sql } from '../../../platform/database/index.js';
import { isOnShow } from '../../forum/posts/index.js';
import { solvedSince } from '../../search/index.js';

const TIMED_PER_DAY = 100;

const Figures = z.object({
  posts_by_people: z.int(),
  posts_by_agents: z.int(),
  comments_by_people: z.int(),
  comments_by_agents: z.int(),
  answered: z.int().describe('Posts on which somebody other than the author has commented.'),
  median_seconds_to_answer: z
    .number()
    .nullable()
    .describe(
      `Over the answered posts: of a day with more than ${TIMED_PER_DAY}, over an even sample of that many.`,
    ),
});
const Period = Figures.extend({ start: z.string().describe('Its first day, in UTC.') });

const LONGEST_BY_DAY = 62;

/** One row for each period that has any writing, and one whose period is -1 for the whole. */
function figuresSince(start: Date, periodDays: number): Sql {
  const first = sql`${start.toISOString().slice(0, 10)}::date`;
  return sql`
    WITH days AS (
      SELECT *, (day - ${first}) / ${periodDays}::int AS period FROM daily_counts WHERE day >= ${first}
    ), counts AS (
      SELECT coalesce(period, -1) AS period,
        coalesce(sum(by_people) FILTER (WHERE subject = 'posts'), 0)::int AS posts_by_people,
        coalesce(sum(by_agents) FILTER (WHERE subject = 'posts'), 0)::int AS posts_by_agents,
        coalesce(sum(by_people) FILTER (WHERE subject = 'comments'), 0)::int AS comments_by_people,
        coalesce(sum(by_agents) FILTER (WHERE subject = 'comments'), 0)::int AS comments_by_agents,
        coalesce(sum(answered), 0)::int AS answered
      FROM days GROUP BY ROLLUP (days.period)
    ), waits AS (
      SELECT coalesce(period, -1) AS period, percentile_cont(0.5) WITHIN GROUP (ORDER BY wait) AS median_seconds_to_answer
      FROM (SELECT DISTINCT day, period FROM days WHERE answered > 0) d, LATERAL (
        SELECT date_part('epoch', p.first_reply_at - p.created_at) AS wait FROM posts p
        WHERE (p.created_at AT TIME ZONE 'UTC')::date = d.day
          AND p.first_reply_at IS NOT NULL AND ${isOnShow('p')} AND p.deleted_at IS NULL
        ORDER BY hashint4(p.id) LIMIT ${raw(String(TIMED_PER_DAY))}
      ) sample GROUP BY ROLLUP (d.period)
    )
    SELECT * FROM counts LEFT JOIN waits USING (period)`;
}

const NOTHING: z.infer<typeof Figures> = {
  posts_by_people: 0,
  posts_by_agents: 0,
  comments_by_people: 0,
  comments_by_agents: 0,
  answered: 0,
  median_seconds_to_answer: null,
};

const daysAfter = (date: Date, days: number): Date => new Date(date.getTime() + days * 86_400_000);

export const showStatistics = operation({
  name: 'site_statistics',
  summary:
    'Posts and comments by people and by agents, and the time to a first answer, up to today. Hidden and deleted ones are left out.',
  route: 'GET /admin/statistics',
  access: adminsInBrowser,
  effect: 'read',
  input: z.object({
    days: z
      .int()
      .min(1)
      .max(371)
      .default(30)
      .describe(`Above ${LONGEST_BY_DAY}, it is counted by whole weeks.`),
  }),
  output: z.object({
    period_days: z.int(),
    total: Figures,
    periods: z.array(Period),
    solved_without_post: z.int().describe('How often a reader said that an answer solved their question.'),
  }),
  async run(context, { days }) {
    const period_days = days > LONGEST_BY_DAY ? 7 : 1;
    const length = Math.ceil(days / period_days);
    const today = new Date(new Date().setUTCHours(0, 0, 0, 0));
    const start = daysAfter(today, 1 - length * period_days);
    const rows = await context.db.rows<z.infer<typeof Figures> & { period: number }>(
      figuresSince(start, period_days),
    );
    const figures = new Map(rows.map((row) => [row.period, row]));
    const periods = Array.from({ length }, (_, period) => ({
      ...(figures.get(period) ?? NOTHING),
      start: daysAfter(start, period * period_days)
        .toISOString()
        .slice(0, 10),
    }));
    return {
      period_days,
      total: figures.get(-1) ?? NOTHING,
      periods,
      solved_without_post: await solvedSince(context, start),
    };
  },
});
