import { z } from 'zod';
import {
  author,
  authorWithId,
  fetchPage,
  operation,
  orderBy,
  pageArguments,
  pageOf,
  staffInBrowser,
  time,
} from '../../../../core/index.js';
import { sql } from '../../../../platform/database/index.js';
import {
  listedPosts,
  PostSummary,
  presentSummary,
  selectWholePosts,
  type PostRow,
} from '../../../forum/posts/index.js';
import { withTags } from '../change.js';
import { overtakenFields, Shift, staleFields, valueOf } from './shifts.js';
import type { Suggestion } from './suggestion.js';

const Brief = PostSummary.pick({ id: true, title: true, kind: true, status: true, excerpt: true });

const Waiting = z.object({
  id: z.int(),
  post_id: z.int(),
  post: Brief,
  change: z.looseObject({}).describe('As post_triage was given it.'),
  reason: z.string().nullable(),
  fields: z
    .array(Shift.extend({ stale: z.boolean() }))
    .describe('From what each is now, to what is suggested.'),
  stale: z.boolean().describe('One of its fields has changed since it was suggested.'),
  original: Brief.nullable().describe('What the post would be merged into.'),
  actor: author,
  agent: z.string().describe('The name of the token or client.'),
  created_at: time,
});

type Row = Suggestion & Pick<z.input<typeof Waiting>, 'actor' | 'agent'> & { overtaken: string[] };

const originalOf = ({ change }: Row): number | undefined =>
  typeof change.duplicate_of === 'number' ? change.duplicate_of : undefined;

function fieldsOf({ shifts, change, overtaken }: Row, post: PostRow): z.input<typeof Waiting>['fields'] {
  const stale = staleFields(shifts, post, overtaken);
  return shifts.map(({ field, to }) => ({
    field,
    from: valueOf(post, field),
    to: field === 'tags' ? withTags(post.tags, change).sort() : to,
    stale: stale.includes(field),
  }));
}

export const listSuggestions = operation({
  name: 'triage_suggestion_list',
  summary: "The agents' changes that wait for staff, oldest first.",
  route: 'GET /triage/suggestions',
  access: staffInBrowser,
  effect: 'read',
  input: z.object(pageArguments),
  output: pageOf(Waiting),
  async run(context, paging) {
    const page = await fetchPage<Row>(context, paging, {
      select: sql`
        SELECT s.*, c.name AS agent, ${authorWithId('c.user_id')} AS actor, ${overtakenFields} AS overtaken
        FROM triage_suggestions s JOIN credentials c ON c.id = s.credential_id`,
      where: sql`NOT s.withdrawn`,
      order: orderBy('suggestions', 'ASC', { 's.id': 'int' }),
    });
    const ids = page.items.flatMap((row) => [row.post_id, originalOf(row) ?? row.post_id]);
    const rows = await context.db.rows<PostRow>(
      sql`${selectWholePosts} WHERE p.id = ANY(${ids}) AND ${listedPosts(context.actor)}`,
    );
    const posts = new Map<number | undefined, PostRow>(rows.map((post) => [post.id, post]));
    const items = page.items.flatMap((row) => {
      const [post, original] = [posts.get(row.post_id), posts.get(originalOf(row))];
      if (!post) return [];
      const fields = fieldsOf(row, post);
      return {
        ...row,
        post: presentSummary(context, post),
        original: original ? presentSummary(context, original) : null,
        fields,
        stale: fields.some(({ stale }) => stale),
      };
    });
    return { ...page, items };
  },
});
