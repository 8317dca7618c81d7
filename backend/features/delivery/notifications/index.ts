import { feature, on } from '../../../core/index.js';
import { onChange } from '../../site/activity/index.js';
import { sql } from '../../../platform/database/index.js';
import { resumeMail } from './bounces.js';
import { MailCase } from './cases.js';
import { keepDigestsComing, mailDigest } from './digest.js';
import { announcements, fanOut } from './fan-out.js';
import { Follow, followPost, followState, postsFollowedBy } from './follow.js';
import { forgetDeleted, forgetOld, forgetOrganization } from './forget.js';
import {
  countUnread,
  listNotifications,
  readAllNotifications,
  readNotification,
  readWithThread,
} from './inbox.js';
import { mailNotifications } from './mail.js';
import { MailPreferences } from './mail-preferences.js';
import { Notification } from './notification.js';
import { notify } from './notify.js';
import { setPreferences, showPreferences } from './preferences.js';
import { releaseAnnouncements, tellOfRelease } from './released.js';
import { triageNotices } from './triage.js';
import { unsubscribe } from './unsubscribe.js';
import { listWatches, moveWatches, setWatch, Watch, watchesOf } from './watch.js';
import { readsSpaceId } from '../../forum/posts/index.js';
import { isFromSpaceOf } from './visibility.js';

export { sendOrStop, stopMailTo } from './bounces.js';
export * from './reply-address.js';
export { MailCase, MailPreferences };
export { forgetNotices, markDealtWith, notify } from './notify.js';
export { alertStaff, endStaffAlert } from './staff-alerts.js';

export const notifications = feature({
  operations: [
    followPost,
    followState,
    listWatches,
    setWatch,
    listNotifications,
    countUnread,
    readNotification,
    readAllNotifications,
    showPreferences,
    setPreferences,
    unsubscribe,
    resumeMail,
  ],
  entities: [Notification, Follow, Watch, MailPreferences, MailCase],
  jobs: [fanOut, tellOfRelease, mailNotifications, mailDigest, keepDigestsComing, forgetOld],
  subscribers: [
    ...announcements,
    ...releaseAnnouncements,
    ...triageNotices,
    on('thread.read', readWithThread),
    on('workflow.cleaned', (tx, { post_id, author_id }) =>
      notify(tx, {
        kind: 'workflow_cleaned',
        user_ids: [author_id],
        path: `/posts/${post_id}`,
        place: { post_id, comment_id: null },
      }),
    ),
    onChange(['post.deleted', 'comment.deleted'], forgetDeleted),
    on('tag.replaced', moveWatches),
    on('space.deleting', ({ db }, { space_id }) =>
      db.orm.delete(Watch, { subject: 'space', name: String(space_id) }),
    ),
    on('organization.deleted', forgetOrganization),
  ],
  lookups: { postsFollowedBy },
  personalData: {
    follows: (userId) => sql`SELECT post_id AS id, following FROM follows WHERE user_id = ${userId}`,
    watches: (userId) =>
      sql`SELECT subject || ':' || name AS id, * FROM (${watchesOf(userId, { recipients: 'w.user_id' })}) watched`,
    notifications: (userId) => sql`
      SELECT id, kind, created_at, read_at FROM notifications n WHERE user_id = ${userId}
        AND ${isFromSpaceOf({ recipients: 'n.user_id' })} AND (n.post_id IS NULL OR ${readsSpaceId({ recipients: 'n.user_id' }, sql`(SELECT space_id FROM posts WHERE id = n.post_id)`)})`,
    mail_preferences: (userId) => sql`
      SELECT user_id AS id, muted_topics, digest FROM mail_preferences WHERE user_id = ${userId}`,
  },
});
