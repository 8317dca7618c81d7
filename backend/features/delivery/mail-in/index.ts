import { feature, HOUR, job, on, perApp } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { onChange } from '../../site/activity/index.js';
import { setSpaceAddress, SpaceAddress } from './addresses.js';
import { answerMail } from './answer.js';
import { forgetMails, IncomingMail } from './incoming-mail.js';
import { Mailbox, readMailbox } from './mailbox.js';
import { acceptMail, dismissMail, listMail, mailCut, mailFile } from './review.js';
import { mailStatus, testMail } from './status.js';
import { takeMail } from './take.js';

export { receiveMail } from './receive.js';
export { countKeptMail } from './status.js';
export { dealWith } from './take.js';

const forgetIgnored = job({
  name: 'forget-ignored-mail',
  everySeconds: 12 * HOUR,
  run: (context) =>
    forgetMails(context, sql`m.state = 'ignored' AND m.created_at < now() - interval '30 days'`),
});

const reader = perApp((): { ended?: Promise<void> } => ({}));

export const mailIn = feature({
  operations: [listMail, acceptMail, dismissMail, mailFile, mailCut, mailStatus, testMail, setSpaceAddress],
  entities: [IncomingMail, SpaceAddress, Mailbox],
  jobs: [takeMail, answerMail, forgetIgnored],
  subscribers: [
    onChange(['post.deleted', 'comment.deleted'], (tx, { post_id, comment_id }) =>
      forgetMails(
        tx,
        sql`m.state = 'posted' AND m.post_id = ${post_id} AND m.comment_id IS NOT DISTINCT FROM ${comment_id}`,
      ),
    ),
    on('user.deleting', (tx, { user_id }) => forgetMails(tx, sql`m.user_id = ${user_id}`)),
    on('user.absorbing', ({ db }, { user_id, absorbed_id }) =>
      db.orm.update(IncomingMail, { user_id: absorbed_id }, { user_id }),
    ),
  ],
  personalData: {
    mails: (userId) => sql`
      SELECT id, state, subject, text, post_id, comment_id, created_at FROM incoming_mails WHERE user_id = ${userId}`,
  },
  start(context) {
    if (context.config.mail.imap_url) reader(context).ended = readMailbox(context);
    return Promise.resolve();
  },
  stop: async (context) => reader(context).ended,
});
