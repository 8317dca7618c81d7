// Which of the activity the audit log shows, beside its own entries.
import { sql } from '../../../platform/database/index.js';
import { isInternal, POST_FIELDS } from '../../forum/posts/index.js';

const UNLOGGED = ['body', 'triaged', 'needs_info'];
/** Logged only when somebody other than the author changes them. */
const AUTHORS_OWN = ['post.title', 'post.kind', 'post.tags', 'post.accepted_comment_id'];

export const LOGGED_TYPES = [
  ...Object.keys(POST_FIELDS).flatMap((name) =>
    isInternal(name) || UNLOGGED.includes(name) ? [] : `post.${name}`,
  ),
  'comment.visibility',
  'comment.deleted',
];

/**
 * Over `activity a` and its post `p`. What has a cause, such as a sweep, is logged once by that, and a merge says
 * all that its status would. The first line is the condition of an index.
 */
export const isLogged = sql`(
  a.cause IS NULL AND a.type NOT LIKE '%.created' AND a.type NOT LIKE 'reaction.%'
  AND a.type = ANY(${LOGGED_TYPES}) AND (a.type <> 'post.status' OR '"duplicate"' NOT IN (a.old_value, a.new_value))
  AND (a.type <> ALL(${AUTHORS_OWN}) OR a.actor_id IS DISTINCT FROM p.author_id OR a.former_actor IS NOT NULL))`;
