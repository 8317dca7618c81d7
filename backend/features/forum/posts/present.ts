import { z } from 'zod';
import { authorWithId, authorWithRole, time, type App, type AuthorWithRole } from '../../../core/index.js';
import { join, raw, sql } from '../../../platform/database/index.js';
import { shorten } from '../../../platform/markdown/index.js';
import { warnings } from '../../people/credentials/index.js';
import { fixedIn } from './milestone.js';
import { importedFrom, originOfPost } from './origin.js';
import { isOnShow } from './visibility.js';
import { isHidden } from './writing.js';
import { POST_KINDS, POST_STATUSES, type Post } from './post.js';
import { triageFields, triageResults, type TriageResults } from './triage-fields.js';

const EXCERPT_CHARACTERS = 200;

const PostFields = z.object({
  id: z.int(),
  kind: z.enum(POST_KINDS),
  title: z.string(),
  tags: z.array(z.string()),
  status: z.enum(POST_STATUSES),
  author: authorWithRole,
  via_agent: z.boolean().describe("Written by the author's agent."),
  version: z.int(),
  support_count: z.int(),
  like_count: z.int(),
  star_count: z.int(),
  comment_count: z.int(),
  duplicate_of: z.int().nullable(),
  accepted_comment_id: z.int().nullable(),
  ...triageResults,
  fixed_in: z.string().nullable().describe('Its milestone, once it is resolved and that is released.'),
  confidential: z.boolean().describe('Only its author, its participants and staff see it.'),
  pinned: z.boolean(),
  locked: z.boolean(),
  hidden: z.boolean(),
  created_at: time,
  last_activity_at: time,
  url: z.string(),
  origin: importedFrom,
});

export const PostSummary = PostFields.extend({ excerpt: z.string() });
export const BriefPost = PostFields.pick({
  id: true,
  title: true,
  kind: true,
  status: true,
  tags: true,
  support_count: true,
  like_count: true,
  star_count: true,
  comment_count: true,
});
export const WholePost = PostFields.extend({
  body: z.string(),
  has_hidden_text: z
    .boolean()
    .describe('The body holds comments or invisible characters, which people do not see.'),
  edited_at: time.nullable(),
  held: z.boolean().describe('Hidden until a moderator approves it.'),
  deleted: z.boolean(),
});
export const SavedPost = WholePost.extend({ warnings });
export const CreatedPost = SavedPost.extend({
  replayed: z.boolean(),
  missing_fields: z
    .array(z.string())
    .optional()
    .describe('What the form of its space requires, and the body has no heading for.'),
});

export type PostRow = Post &
  TriageResults & {
    author: AuthorWithRole;
    fixed_in: string | null;
    origin: z.input<typeof importedFrom>;
  };

export type SummaryRow = Pick<
  PostRow,
  Exclude<keyof z.input<typeof PostSummary>, 'hidden' | 'url'> | 'hidden_at'
>;

const triageColumns = triageFields.map(({ name, column, refers }) => {
  const stored = raw(`p.${column}`);
  return sql`(${refers?.select?.(`p.${column}`) ?? refers?.nameOf(stored) ?? stored}) AS ${raw(name)}`;
});
const referenceColumns = triageFields.flatMap(({ column, refers }) => (refers ? raw(`p.${column}`) : []));

/** Over `posts p`: a `SummaryRow`. */
export const postSummaryColumns = sql`
  p.id, p.kind, p.title, p.excerpt, p.tags, p.status, p.via_agent, p.version, p.duplicate_of, ${join(triageColumns)},
  p.support_count, p.like_count, p.star_count, p.comment_count, p.created_at, p.last_activity_at, p.hidden_at,
  p.pinned, p.locked, p.confidential,
  ${authorWithId('p.author_id')} AS author, ${fixedIn} AS fixed_in, ${originOfPost} AS origin,
  CASE WHEN p.accepted_comment_id IS NOT NULL THEN
    (SELECT id FROM comments c WHERE id = p.accepted_comment_id AND ${isOnShow('c')} AND deleted_at IS NULL)
  END AS accepted_comment_id`;

export const selectPostSummaries = sql`SELECT ${postSummaryColumns} FROM posts p`;
export const selectWholePosts = sql`
  SELECT ${postSummaryColumns}, p.body, p.has_hidden_text, p.author_id, p.credential_id, p.editor_id, p.edited_at,
    p.held, p.deleted_at, p.sweep_ids, p.staff_tags, ${join(referenceColumns)}
  FROM posts p`;

export const postPath = (id: number): string => `/posts/${id}`;

// These keep the row's other columns: parsing by a schema, as every operation does, drops them.
export const presentSummary = ({ url }: App, post: SummaryRow): z.input<typeof PostSummary> => ({
  ...post,
  hidden: isHidden(post),
  url: url(postPath(post.id)),
  excerpt: shorten(post.excerpt, EXCERPT_CHARACTERS),
});

export const presentPost = (app: App, post: PostRow): z.input<typeof WholePost> => ({
  ...post,
  ...presentSummary(app, post),
  deleted: post.deleted_at !== null,
});
