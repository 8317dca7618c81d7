import { sql } from '../../../platform/database/index.js';
import { mayReadPlace } from '../../forum/comments/index.js';
import { fixedIn } from '../../forum/posts/index.js';

/** Over `notifications n`. An internal note leaves no trace but for staff in a browser, so none in mail. */
export const isNoNote = sql`n.kind <> 'noted'`;

/** Over `notifications n`: whether it may be shown or mailed now. */
export const stillVisible = sql`(
  (n.post_id IS NULL OR ${mayReadPlace({ recipients: 'n.user_id' }, sql`n.post_id`, sql`n.comment_id`)})
  AND (n.kind <> 'released' OR (
    SELECT ${fixedIn} IS NOT NULL AND n.cause = concat('released:', p.milestone_id, ':', p.id) FROM posts p WHERE p.id = n.post_id))
  AND (n.organization_id IS NULL OR EXISTS (
    SELECT FROM organization_members m WHERE m.organization_id = n.organization_id AND m.user_id = n.user_id
      AND (m.role = 'owner' OR m.classifications @> n.classifications)))
)`;
