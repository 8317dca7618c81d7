import type { Transporter } from 'nodemailer';
import type { Config } from '../config/index.js';
import type { Log } from '../log.js';
import { asHtml, asText, type Letter } from './letter.js';
import { faultOf } from './refusals.js';
import { connectionOptions, mailIsOn, senderAddress } from './server.js';

const PATIENCE_MS = 20_000;
const FIRST_PAUSE_MS = 10_000;
const LONGEST_PAUSE_MS = 30 * 60_000;

/** For a job that sends mail: more than a day in all, so that wrong settings can be mended with no mail lost. */
export const MAIL_RETRIES = { retries: 15, retrySeconds: 3, sendsMail: true };

/** A process's one connection. Letters take turns on it. */
interface Line {
  transport?: Transporter;
  turn: Promise<unknown>;
  /** Providers lock an account that keeps failing to log in, so after a refusal nothing is tried for a while. */
  pause?: { cause: unknown; length: number; until: number };
}

const lines = new WeakMap<Config, Line>();

const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ').trim();

const headersOf = ({ unsubscribe, isAnswer }: Letter): Record<string, string> => ({
  'Auto-Submitted': isAnswer ? 'auto-replied' : 'auto-generated',
  // Exchange heeds only this one.
  'X-Auto-Response-Suppress': 'OOF, AutoReply',
  ...(unsubscribe && {
    'List-Unsubscribe': `<${unsubscribe.oneClickUrl}>`,
    'List-Unsubscribe-Post': 'List-Unsubscribe=One-Click',
  }),
});

async function hand(config: Config, line: Line, letter: Letter): Promise<void> {
  if (line.pause && Date.now() < line.pause.until) throw line.pause.cause;
  const { createTransport } = await import('nodemailer');
  line.transport ??= createTransport({
    ...connectionOptions(config, PATIENCE_MS),
    url: config.mail.smtp_url,
    pool: true,
    maxConnections: 1,
  });
  try {
    await line.transport.sendMail({
      from: config.mail.from || { name: oneLine(letter.siteName), address: senderAddress(config) },
      to: { name: '', address: letter.to },
      subject: oneLine(letter.subject),
      text: asText(letter),
      html: asHtml(letter),
      headers: headersOf(letter),
      replyTo: letter.replyTo && { name: oneLine(letter.siteName), address: letter.replyTo },
      messageId: letter.thread?.id,
      inReplyTo: letter.thread?.references.at(-1),
      references: letter.thread?.references,
      attachments: letter.whole?.files,
    });
    line.pause = undefined;
  } catch (cause) {
    if ((cause as { code?: string }).code === 'EAUTH') {
      const length = line.pause ? Math.min(line.pause.length * 2, LONGEST_PAUSE_MS) : FIRST_PAUSE_MS;
      line.pause = { cause, length, until: Date.now() + length };
    }
    throw cause;
  }
}

/** Call it from a job, outside any transaction. It throws where trying again may help, and gives false for an address that is dead. */
export async function sendMail(
  { config, log }: { config: Config; log: Log },
  letter: Letter,
): Promise<boolean> {
  if (!mailIsOn(config)) return true;
  const line = lines.get(config) ?? { turn: Promise.resolve() };
  lines.set(config, line);
  const sent = line.turn.then(() => hand(config, line, letter));
  line.turn = sent.catch(() => undefined);
  try {
    await sent;
    return true;
  } catch (err) {
    if (faultOf(err) !== 'address') throw err;
    log.warn({ err }, 'the mail server refused a recipient for good');
    return false;
  }
}

export const closeMail = (config: Config): void => lines.get(config)?.transport?.close();
