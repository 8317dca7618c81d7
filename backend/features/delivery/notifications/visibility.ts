import type { App } from '../../../core/index.js';
import { sql, type Sql } from '../../../platform/database/index.js';
import { mayReadPlace } from '../../forum/comments/index.js';
import { fixedIn, readsSpaceId, type Reader } from '../../forum/posts/index.js';

/** Over `notifications n`. An internal note leaves no trace but for staff in a browser, so none in mail. */
export const isNoNote = sql`n.kind <> 'noted'`;

/** Over `notifications n`: whether the reader may read the space that it comes from, if any. */
export const isFromSpaceOf = (reader: Reader): Sql =>
  sql`(n.space_id IS NULL OR ${readsSpaceId(reader, sql`n.space_id`)})`;

/** Over `notifications n`: whether it may be shown or mailed now. */
export const stillVisible = ({ lookups }: App): Sql => sql`(
  (n.post_id IS NULL OR ${mayReadPlace({ recipients: 'n.user_id' }, sql`n.post_id`, sql`n.comment_id`)})
  AND ${isFromSpaceOf({ recipients: 'n.user_id' })}
  AND (n.kind <> 'released' OR (
    SELECT ${fixedIn} IS NOT NULL AND n.cause = concat('released:', p.milestone_id, ':', p.id) FROM posts p WHERE p.id = n.post_id))
  AND (n.organization_id IS NULL OR ${lookups.isCleared(sql`n.user_id`, sql`n.organization_id`, sql`n.classifications`)})
)`;
