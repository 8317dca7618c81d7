import { job, MINUTE, type Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { translate } from '../../../platform/i18n.js';
import { MAIL_RETRIES, type Letter } from '../../../platform/mail/index.js';
import { sendOrStop } from './bounces.js';
import { addressedTo, stillToMail, type Due } from './letters.js';
import type { Digest } from './mail-preferences.js';
import { Notification } from './notification.js';
import { headlineOf } from './present.js';

const MOST_ENTRIES = 50;
const HEADLINES_PER_ENTRY = 3;
const PERIOD_SECONDS = { daily: 86_400, weekly: 7 * 86_400 };

/** To end the digests is to have the last one now, so that nothing that waited for it is lost. */
export const firstDigestAt = (digest: Digest): Date =>
  new Date(Date.now() + (digest === 'off' ? 0 : PERIOD_SECONDS[digest] * 1000));

/** One entry for all that happened to a post. It leads to the first that was not read. */
function entryOf(context: Context, about: [Due, ...Due[]]): NonNullable<Letter['entries']>[number] {
  const [first] = about;
  const title = first.discreet ? null : first.about;
  const headlines = [...new Set(about.map((due) => headlineOf(due.locale, due)))];
  const earlier = headlines.length > HEADLINES_PER_ENTRY ? ['…'] : [];
  const happened = [...earlier, ...headlines.slice(-HEADLINES_PER_ENTRY)].join(' · ');
  return { label: title ?? happened, url: context.url(first.path), note: title ? happened : undefined };
}

function letterOf(context: Context, reader: Due, waiting: Due[]): Letter {
  const say = (key: string, count = 0): string =>
    translate(reader.locale, `notifications:digest.${key}`, { count });
  const subjects = new Map<number | string, [Due, ...Due[]]>();
  for (const due of waiting) {
    const subject = due.post_id ?? due.path;
    if (!subjects.get(subject)?.push(due)) subjects.set(subject, [due]);
  }
  const left = subjects.size - MOST_ENTRIES;
  return {
    ...addressedTo(context, reader, say('subject', waiting.length), `digest-${reader.id}-${waiting.length}`),
    paragraphs: [say('lead')],
    entries: [...subjects.values()]
      .slice(-MOST_ENTRIES)
      .reverse()
      .map((about) => entryOf(context, about)),
    action: { label: left > 0 ? say('more', left) : say('open'), url: context.url('/notifications') },
    footer: say('why'),
  };
}

export const mailDigest = job<{ user_id: number }>({
  name: 'mail-digest',
  ...MAIL_RETRIES,
  async run(context, { user_id }) {
    const { db } = context;
    const kept = await db.orm.find(Notification, {
      select: { id: true },
      where: { user_id, awaits_digest: true },
    });
    const ids = kept.map(({ id }) => id);
    const waiting = await stillToMail(context, ids);
    if (waiting[0]) await sendOrStop(context, letterOf(context, waiting[0], waiting));
    await db.run(sql`UPDATE notifications SET awaits_digest = FALSE WHERE id = ANY(${ids})`);
  },
});

/** Moves each due time on by whole periods, so that a digest keeps its hour, also after the site was down. */
export const queueDueDigests = (context: Context): Promise<void> =>
  context.transaction(async (tx) => {
    const now = sql`${new Date()}::timestamptz`;
    const period = sql`(${JSON.stringify(PERIOD_SECONDS)}::json ->> digest)::int`;
    const due = await tx.db.rows<{ user_id: number }>(sql`
      UPDATE mail_preferences SET digest_due_at = digest_due_at
        + make_interval(secs => ${period} * (floor(extract(epoch FROM ${now} - digest_due_at) / ${period}) + 1))
      WHERE user_id IN (SELECT user_id FROM mail_preferences WHERE digest_due_at <= ${now} FOR UPDATE SKIP LOCKED)
      RETURNING user_id`);
    for (const reader of due) await tx.enqueue(mailDigest, reader);
  });

export const keepDigestsComing = job({
  name: 'queue-digests',
  everySeconds: 10 * MINUTE,
  run: queueDueDigests,
});
