import { ImapFlow, type MailboxObject } from 'imapflow';
import type { Config } from '../config/index.js';
import { messageOf } from '../operator-error.js';

const LOOPBACK = /^(?:localhost|127\.[\d.]+|::1)$/;

/** Logs in and opens the folder that IMAP_URL names. A password never crosses a network in the clear unless that says so. */
export async function connectMailbox(
  { mail }: Config,
  patienceMs: number,
): Promise<{ client: ImapFlow; folder: MailboxObject }> {
  const url = new URL(mail.imap_url);
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const secure = url.protocol === 'imaps:';
  const requireTLS = url.searchParams.get('requireTLS') ?? String(!LOOPBACK.test(host));
  const client = new ImapFlow({
    host,
    port: Number(url.port) || (secure ? 993 : 143),
    secure,
    doSTARTTLS: !secure && requireTLS !== 'false',
    auth: { user: decodeURIComponent(url.username), pass: decodeURIComponent(url.password) },
    logger: false,
    connectionTimeout: patienceMs,
    greetingTimeout: patienceMs,
    autoIdleDelay: 200,
  });
  // A connection that fails also closes, and fails whatever waits on it.
  client.on('error', () => undefined);
  try {
    await client.connect();
    return { client, folder: await client.mailboxOpen(decodeURIComponent(url.pathname.slice(1)) || 'INBOX') };
  } catch (cause) {
    client.close();
    throw new Error((cause as { responseText?: string }).responseText ?? messageOf(cause), { cause });
  }
}

/** Changes nothing. */
export async function probeMailbox(config: Config, patienceMs: number): Promise<MailboxObject> {
  const { client, folder } = await connectMailbox(config, patienceMs);
  await client.logout();
  return folder;
}
