import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import PostalMime from 'postal-mime';
import { SMTPServer } from 'smtp-server';
import { vi } from 'vitest';

export interface CaughtMail {
  to: string[];
  subject: string;
  text: string;
  html: string;
  /** By lower-case name. */
  headers: Record<string, string>;
  /** The addresses in its text, in order. */
  links: string[];
  /** The text of each attachment, by its name. */
  files: Record<string, string>;
}

async function read(raw: Buffer, to: string[]): Promise<CaughtMail> {
  const { subject = '', text = '', html = '', headers, attachments } = await PostalMime.parse(raw);
  const named = Object.fromEntries(headers.map(({ key, value }) => [key, value]));
  const files = Object.fromEntries(
    attachments.map(({ filename, content }) => [filename, Buffer.from(content as ArrayBuffer).toString()]),
  );
  return { to, subject, text, html, files, headers: named, links: text.match(/https?:\/\/\S+/g) ?? [] };
}

/** A real SMTP server on loopback. Start a site with its `env`. */
export async function startMailServer() {
  const caught: CaughtMail[] = [];
  const taken = new Set<CaughtMail>();
  /** The status with which an address is turned away, once for each entry. */
  const refusals = new Map<string, number[]>();
  const server = new SMTPServer({
    disabledCommands: ['AUTH', 'STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 100,
    onRcptTo({ address }, _session, done) {
      const responseCode = refusals.get(address)?.shift();
      done(responseCode ? Object.assign(new Error('Not now'), { responseCode }) : undefined);
    },
    onData(stream, { envelope }, done) {
      const to = envelope.rcptTo.map(({ address }) => address);
      buffer(stream)
        .then(async (raw) => void caught.push(await read(raw, to)))
        .then(() => done(), done);
    },
  });
  // A site that is killed drops its connection.
  server.on('error', () => undefined);
  const listener = server.listen(0, '127.0.0.1');
  await once(listener, 'listening');

  const to = (address: string) => caught.filter((mail) => mail.to.includes(address));
  return {
    env: {
      SMTP_URL: `smtp://127.0.0.1:${(listener.address() as AddressInfo).port}`,
      MAIL_FROM: 'Forum <forum@example.com>',
    },
    caught,
    refusals,
    to,
    /** Waits for a mail to this address, with this in its subject, that no earlier call has returned. */
    next: (address: string, subject: string | RegExp = /./) =>
      vi.waitFor(() => {
        const fits = (text: string) =>
          typeof subject === 'string' ? text.includes(subject) : subject.test(text);
        const mail = to(address).find((each) => !taken.has(each) && fits(each.subject));
        if (!mail) throw new Error(`No mail to ${address} about ${subject}`);
        taken.add(mail);
        return mail;
      }, 60_000),
    stop: () => new Promise<void>((resolve) => server.close(resolve)),
  };
}

export type MailServer = Awaited<ReturnType<typeof startMailServer>>;
