// Reads IMAP_URL. A mail is marked as read only once it is stored, and one that is fetched again is known by its fingerprint.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ImapFlow } from 'imapflow';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { messageOf } from '../../../platform/operator-error.js';
import { receiveMail } from './receive.js';

const TURN_SECONDS = 12;
const RENEW_MS = 4000;
const PATIENCE_MS = 20_000;
const LOOK_AGAIN_MS = 60_000;
const FIRST_PAUSE_MS = 2000;
const LONGEST_PAUSE_MS = 15 * 60_000;

/** One row: which process reads, and how far it has come. */
@Entity('mailbox')
export class Mailbox {
  @PrimaryColumn('int') id!: number;
  @Column('text', { nullable: true }) holder!: string | null;
  @Column('timestamptz') held_until!: Date;
  /** Which folder `last_uid` counts in. */
  @Column('text', { nullable: true }) folder!: string | null;
  @Column('bigint', { nullable: true }) last_uid!: number | null;
  @Column('timestamptz', { nullable: true }) read_at!: Date | null;
  @Column('text', { nullable: true }) failure!: string | null;
}

const pause = (milliseconds: number, signal: AbortSignal): Promise<unknown> =>
  sleep(milliseconds, undefined, { signal }).catch(() => undefined);

/** Half a mail must not pass for a whole one. */
async function* unbroken(client: ImapFlow, content: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  yield* content;
  if (!client.usable) throw new Error('The server closed the connection');
}

/** What is unread, and what is newer than the last one, though a person who looks into the mailbox may have read it. */
async function fetchNew(context: Context, client: ImapFlow): Promise<void> {
  const { orm } = context.db;
  const last = Number((await orm.findOneByOrFail(Mailbox, { id: 1 })).last_uid);
  const newer = await client.search({ uid: `${last + 1}:*` }, { uid: true });
  const unread = await client.search({ seen: false, deleted: false }, { uid: true });
  if (!newer || !unread) throw new Error('The mailbox cannot be searched');
  // A range that ends in * always holds the newest mail.
  const uids = new Set([...unread, ...newer.filter((uid) => uid > last)]);
  for (const uid of [...uids].sort((a, b) => a - b)) {
    const { content } = await client.download(String(uid), undefined, { uid: true, chunkSize: 2 ** 20 });
    if (!content) continue;
    await receiveMail(context, unbroken(client, content));
    if (uid > last) await orm.update(Mailbox, 1, { last_uid: uid });
    if (!(await client.messageFlagsAdd(String(uid), ['\\Seen'], { uid: true })))
      throw new Error('A mail cannot be marked as read');
  }
  await orm.update(Mailbox, 1, { read_at: new Date(), failure: null });
}

/** Ends only by throwing, or with the signal. */
async function stayConnected(context: Context, signal: AbortSignal, onRead: () => void): Promise<void> {
  const { connectMailbox } = await import('../../../platform/incoming-mail/index.js');
  const { client, folder } = await connectMailbox(context.config, PATIENCE_MS);
  const close = (): void => client.close();
  let news = new AbortController();
  const wake = (): void => news.abort();
  client.on('exists', wake).on('close', wake);
  signal.addEventListener('abort', close);
  try {
    const { username, host } = new URL(context.config.mail.imap_url);
    const name = `${username}@${host}/${folder.path};${folder.uidValidity}`;
    const newest = folder.exists > 0 && (await client.fetchOne('*', { uid: true }));
    // Of a folder that is new to us, the mail that was read before is history.
    await context.db.run(sql`
      UPDATE mailbox SET folder = ${name}, last_uid = ${newest ? newest.uid : 0} WHERE folder IS DISTINCT FROM ${name}`);
    while (!signal.aborted) {
      news = new AbortController();
      if (!client.usable) throw new Error('The server closed the connection');
      await fetchNew(context, client);
      onRead();
      await pause(LOOK_AGAIN_MS, news.signal);
    }
  } finally {
    signal.removeEventListener('abort', close);
    close();
  }
}

/** Providers lock an account that keeps failing to log in, so the pauses grow. */
async function keepReading(context: Context, signal: AbortSignal): Promise<void> {
  let wait = FIRST_PAUSE_MS;
  while (!signal.aborted) {
    try {
      await stayConnected(context, signal, () => (wait = FIRST_PAUSE_MS));
    } catch (error) {
      if (signal.aborted) return;
      const failure = messageOf(error);
      context.log.warn({ failure }, 'the mailbox cannot be read');
      await context.db.orm.update(Mailbox, 1, { failure }).catch(() => undefined);
      await pause(wait, signal);
      wait = Math.min(wait * 2, LONGEST_PAUSE_MS);
    }
  }
}

/** Every process runs this until it stops. One reads, and another takes over when that one falls silent. */
export async function readMailbox(context: Context): Promise<void> {
  const { db, stopping } = context;
  const holder = randomUUID();
  const until = sql`now() + make_interval(secs => ${TURN_SECONDS})`;
  let turn: { end: AbortController; ended: Promise<void> } | undefined;
  while (!stopping.aborted) {
    const isMine = await db
      .run(
        sql`
      INSERT INTO mailbox (id, holder, held_until) VALUES (1, ${holder}, ${until})
      ON CONFLICT (id) DO UPDATE SET holder = ${holder}, held_until = ${until}
      WHERE mailbox.holder = ${holder} OR mailbox.held_until < now()`,
      )
      .catch(() => 0);
    if (isMine && !turn) {
      const end = new AbortController();
      turn = { end, ended: keepReading(context, end.signal) };
    }
    if (!isMine) {
      turn?.end.abort();
      turn = undefined;
    }
    await pause(RENEW_MS, stopping);
  }
  turn?.end.abort();
  await Promise.race([turn?.ended, sleep(RENEW_MS, undefined, { ref: false })]);
  await db.run(sql`UPDATE mailbox SET held_until = now() WHERE holder = ${holder}`).catch(() => 0);
}
