import { z } from 'zod';
import { raw, sql, type Sql } from '../platform/database/index.js';

const MOST_COUNTED = 1000;

export const boundedCount = z.int().describe(`Counted up to ${MOST_COUNTED}.`);

/** How many rows a query has, stopping at `most`, so that the cost does not grow with the site. */
export const countUpTo = (rows: Sql, most: number = MOST_COUNTED): Sql =>
  sql`(SELECT count(*)::int FROM (${rows} LIMIT ${raw(String(most))}) counted)`;
