// Decides who a mail is from and where it goes, or why it goes nowhere.
import { In } from 'typeorm';
import type { Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import type { Message } from '../../../platform/incoming-mail/index.js';
import { faultOf } from '../../../platform/mail/index.js';
import { isConfidential, isOpen, type Post } from '../../forum/posts/index.js';
import { quotesMailTo, readReplyAddress, stopMailTo, threadId } from '../notifications/index.js';
import { ownAddresses, SpaceAddress } from './addresses.js';
import { because, type IncomingMail, type Reason } from './incoming-mail.js';
import { admitSender, senderAt, senderWithId, type Sender } from './senders.js';

export type Destination = { post_id: number } | { space_id: number };

export interface Stopped {
  state: 'waiting' | 'refused' | 'ignored';
  reason: Reason;
  /** Only one who is known to have sent it, or whose token it bears, is told. */
  sender?: Sender;
  post_id?: number;
  /** Another try may end otherwise. */
  passing?: boolean;
}

const stop = (state: Stopped['state'], key: string, more?: Partial<Stopped>): Stopped => ({
  state,
  reason: because(`reason.${key}`),
  ...more,
});

/** Anybody can write a bounce, so it counts only if it quotes a mail of ours to that address. */
async function noteBounce(context: Context, raw: Buffer, message: Message): Promise<void> {
  const { failedRecipients } = await import('../../../platform/incoming-mail/index.js');
  const quoted = [raw, ...message.files.map(({ bytes }) => bytes)].map((bytes) =>
    bytes.toString('latin1', 0, 100_000),
  );
  for (const { address, response } of failedRecipients(message).slice(0, 5)) {
    const isDead = faultOf({ command: 'RCPT TO', response, responseCode: 550 }) === 'address';
    if (isDead && quotesMailTo(context, quoted.join(' '), address)) await stopMailTo(context, address);
  }
}

/** Without a token, a mail joins only its sender's own confidential post: what is written to support must not land in public. */
async function caseAnsweredBy(
  context: Context,
  { actor }: Sender,
  { references }: Message,
): Promise<Destination | undefined> {
  const named = references.flatMap((id) => {
    const post_id = Number(/^<post-(\d{1,9})@/.exec(id)?.[1]);
    return id === threadId(context, post_id) ? post_id : [];
  });
  const post = await context.db.first<Post>(sql`
    SELECT p.* FROM posts p WHERE p.author_id = ${actor.user.id} AND ${isConfidential('p')} AND p.id IN (
      SELECT unnest(${named}::int[]) UNION SELECT post_id FROM incoming_mails WHERE user_id = ${actor.user.id} AND message_id = ANY(${references}))
    ORDER BY p.id DESC`);
  return post && isOpen(actor, post) ? { post_id: post.id } : undefined;
}

export async function sortMail(
  context: Context,
  { envelope, believed, size }: IncomingMail,
  raw: Buffer,
  message?: Message,
): Promise<Stopped | { sender: Sender; to: Destination }> {
  const { automationOf, vouchFor } = await import('../../../platform/incoming-mail/index.js');
  const automation = message && automationOf(message);
  if (message && automation === 'bounce') await noteBounce(context, raw, message);
  if (automation) return stop('ignored', automation);
  if (!message?.from) return stop('refused', 'malformed');
  const { address } = message.from;
  if ((await ownAddresses(context)).includes(address.replace(/\+.*@/, '@'))) return stop('ignored', 'own');

  const limit = context.config.limits.mail_bytes;
  const tooLarge = size > limit && {
    state: 'refused' as const,
    reason: because('reason.too_large', { megabytes: Number((limit / 2 ** 20).toPrecision(3)) }),
  };
  const recipients = [envelope.recipient?.toLowerCase() ?? [], message.recipients].flat();
  const tokens = recipients.flatMap((recipient) => readReplyAddress(context, recipient) ?? []);
  const holders = await Promise.all(tokens.slice(0, 10).map(({ user_id }) => senderWithId(context, user_id)));
  // A reply to all may also bear the tokens of others.
  const own = Math.max(
    holders.findIndex((holder) => holder?.address === address),
    0,
  );
  const [sender, post_id] = [holders[own], tokens[own]?.post_id];
  if (sender && post_id) {
    if (sender.address !== address) return stop('refused', 'other_sender', { sender, post_id });
    return tooLarge ? { ...tooLarge, sender, post_id } : { sender, to: { post_id } };
  }

  // The signature of one that was not read to its end cannot be checked, but its server can.
  const vouched = believed ? 'yes' : await vouchFor(context.config, raw, message, envelope);
  const known = vouched === 'yes' ? await senderAt(context, address) : undefined;
  if (tooLarge) return { ...tooLarge, sender: known };
  if (vouched === 'unknown') return stop('waiting', 'no_dns', { passing: true });
  if (vouched === 'no') return stop('waiting', 'not_vouched');
  const followed = known && (await caseAnsweredBy(context, known, message));
  if (known && followed) return { sender: known, to: followed };

  const spaces = await context.db.orm.findBy(SpaceAddress, { address: In(recipients.slice(0, 500)) });
  const [space] = recipients.flatMap((recipient) => spaces.filter((each) => each.address === recipient));
  if (!space) return stop('waiting', 'no_place');
  return {
    sender: known ?? (await admitSender(context, address, message)),
    to: { space_id: space.space_id },
  };
}
