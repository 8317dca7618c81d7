import { z } from 'zod';
import { ROLES, time } from '../../../core/index.js';
import { POST_STATUSES } from '../../forum/posts/index.js';

const Quoted = z.object({
  text: z.string().describe('Markdown, as its author wrote it.'),
  title: z.string(),
  url: z.string().describe('Leads to the heading or the comment.'),
});

export const headingId = z
  .string()
  .nullable()
  .describe('The id of the heading to pass to doc_detail. Null for the page’s opening.');

export const ManualAnswer = Quoted.extend({
  source: z.literal('manual'),
  slug: z.string(),
  heading: headingId,
  locale: z.string(),
  outdated: z.boolean().describe('A translation whose source has changed since.'),
});

export const ThreadAnswer = Quoted.extend({
  source: z.literal('post'),
  post_id: z.int(),
  comment_id: z.int().nullable().describe('Null where the text is the post’s own.'),
  status: z.enum(POST_STATUSES),
  fixed_in: z.string().nullable(),
  accepted: z.boolean(),
  known_problem: z
    .boolean()
    .describe('An open report with no answer yet. Use post_support instead of filing it again.'),
  role: z.enum(ROLES).nullable().describe('Of the text’s author.'),
  via_agent: z.boolean(),
  has_hidden_text: z.boolean(),
  created_at: time,
});

export const Answer = z.union([ManualAnswer, ThreadAnswer]);

export type ManualAnswer = z.input<typeof ManualAnswer>;
export type ThreadAnswer = z.input<typeof ThreadAnswer>;
export type Answer = z.input<typeof Answer>;
