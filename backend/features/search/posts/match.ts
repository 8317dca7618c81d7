import type { Actor } from '../../../core/index.js';
import { all, prepared, sql, type Sql } from '../../../platform/database/index.js';
import { visibleInThread } from '../../forum/comments/index.js';
import {
  isFiltered,
  listedPosts,
  matchingFilters,
  type PostFilters,
  type PostKind,
  type PostStatus,
} from '../../forum/posts/index.js';
import type { Query } from '../text/query.js';
import { holdsExcluded, holdsPhrases } from '../text/tsquery.js';

/** A post, or one of its comments, that a search found. */
export interface Match {
  entry_id: number;
  post_id: number;
  comment_id: number | null;
  score: number;
  kind: PostKind;
  status: PostStatus;
  tags: string[];
  /** Whether it passes each of the filters whose values are counted. */
  of_kind: boolean;
  of_status: boolean;
  of_tag: boolean;
  by_meaning?: boolean;
}

export interface Search {
  query: Query;
  filters: PostFilters;
  /** Leave out what kind, status and tag refuse. Otherwise it is kept, so that the other choices can be counted. */
  narrowed: boolean;
}

/** Each mix of operators and filters is a statement of its own, and only the commonest is worth keeping. */
export const preparedIfPlain = ({ query, filters }: Search, statement: Sql): Sql =>
  query.phrases.length + query.excluded.length > 0 || isFiltered(filters) ? statement : prepared(statement);

/** What a comment's post says counts for the comment too. */
function inTextOrItsPost(holds: (entry: Sql) => Sql | undefined): Sql | undefined {
  const [inText, inPost] = [holds(sql`entry`), holds(sql`own`)];
  return (
    inPost &&
    sql`(${inText} OR entry.comment_id IS NOT NULL AND EXISTS (
      SELECT FROM search_entries own WHERE own.post_id = entry.post_id AND coalesce(own.comment_id, 0) = 0 AND ${inPost}))`
  );
}

/** Over `entry`, whose post is known to be visible: the caller may read it, and it obeys quotes and exclusions. */
export function admits(actor: Actor, query: Query): Sql {
  const excluded = inTextOrItsPost((entry) => holdsExcluded(entry, query));
  // OFFSET 0 looks each comment up: 18 ms, not 23, at 10,000 posts.
  return all(
    inTextOrItsPost((entry) => holdsPhrases(entry, query)),
    excluded && sql`NOT ${excluded}`,
    sql`entry.comment_id IS NULL
      OR EXISTS (SELECT FROM comments c WHERE c.id = entry.comment_id AND ${visibleInThread(actor)} OFFSET 0)`,
  );
}

/**
 * Whatever made the `proposed` rows, this decides which of their posts the caller sees. `entry` picks the text of
 * each. OFFSET 0, here and in `entry`, keeps the rows in the order proposed, so that a LIMIT takes the best.
 */
export function selectMatches(
  actor: Actor,
  { filters, narrowed }: Search,
  { proposed, entry, columns }: Record<'proposed' | 'entry' | 'columns', Sql>,
): Sql {
  const { kind, status, tag, ...uncounted } = filters;
  return sql`
    SELECT entry.id AS entry_id, entry.post_id, entry.comment_id, p.*, ${columns}
    FROM (${proposed}) proposed, LATERAL (
      SELECT p.kind, p.status, to_json(p.tags) AS tags, ${matchingFilters(actor, { kind })} AS of_kind,
        ${matchingFilters(actor, { status })} AS of_status, ${matchingFilters(actor, { tag })} AS of_tag
      FROM posts p
      WHERE ${all(sql`p.id = proposed.post_id`, listedPosts(actor), matchingFilters(actor, narrowed ? filters : uncounted))} OFFSET 0
    ) p, LATERAL (${entry}) entry`;
}
