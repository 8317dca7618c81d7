import { publicOrigin, type Config } from '../config/index.js';
import type { Log } from '../log.js';
import { asHtml, asText, type Letter } from './letter.js';

const PATIENCE_MS = 20_000;

export const mailIsOn = ({ mail }: Config): boolean => mail.smtp_url !== '';

const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ').trim();

const headersOf = ({ unsubscribe }: Letter): Record<string, string> => ({
  'Auto-Submitted': 'auto-generated',
  ...(unsubscribe && {
    'List-Unsubscribe': `<${unsubscribe.oneClickUrl}>`,
    'List-Unsubscribe-Post': 'List-Unsubscribe=One-Click',
  }),
});

function recipientIsRefused(error: unknown): boolean {
  const { command, responseCode = 0 } = error as { command?: string; responseCode?: number };
  return command === 'RCPT TO' && responseCode >= 500;
}

/** Call it from a job, outside any transaction. It throws where trying again may help. */
export async function sendMail({ config, log }: { config: Config; log: Log }, letter: Letter): Promise<void> {
  if (!mailIsOn(config)) return;
  const { createTransport } = await import('nodemailer');
  const transport = createTransport({
    url: config.mail.smtp_url,
    connectionTimeout: PATIENCE_MS,
    greetingTimeout: PATIENCE_MS,
    socketTimeout: PATIENCE_MS,
  });
  const host = new URL(publicOrigin(config)).hostname;
  try {
    await transport.sendMail({
      from: config.mail.from || { name: oneLine(letter.siteName), address: `noreply@${host}` },
      to: { name: '', address: letter.to },
      subject: oneLine(letter.subject),
      text: asText(letter),
      html: asHtml(letter),
      headers: headersOf(letter),
    });
  } catch (err) {
    if (!recipientIsRefused(err)) throw err;
    log.warn({ err }, 'the mail server refused a recipient for good');
  } finally {
    transport.close();
  }
}
