// Mail that no person wrote (RFC 3834, 3464 and 2919, and what programs do in their place).
import type { Message } from './message.js';

// For responders that set no header.
const AWAY_SUBJECT =
  /^\[?(?:auto(?:matic|mated)?[ -]?(?:reply|response)|auto|out of (?:the )?office(?: auto ?reply)?|automatische antwort|abwesenheitsnotiz|réponse automatique|respuesta automática|(?:来自.{0,30}的)?自[动動]回[复覆]|自動(?:応答|返信))\s*(?:[:：\]]|$)/i;
const RESPONDER_HEADERS = ['x-autoreply', 'x-autorespond', 'x-autoresponder', 'x-qq-auto-reply'];
const LIST_HEADERS = ['list-id', 'list-post', 'list-unsubscribe'];

export function automationOf({ from, subject, headers }: Message): 'bounce' | 'automatic' | 'list' | null {
  const says = (name: string, pattern = /^/): boolean => headers(name).some((value) => pattern.test(value));
  if (
    says('content-type', /report-type="?delivery-status/i) ||
    says('x-failed-recipients') ||
    /^(?:mailer-daemon|postmaster)@/.test(from?.address ?? '')
  )
    return 'bounce';
  if (
    says('auto-submitted', /^(?!no\b)/i) ||
    says('precedence', /^auto/i) ||
    says('x-auto-response-suppress', /^all$/i) ||
    says('content-type', /^multipart\/report/i) ||
    says('return-path', /^<\s*>$/) ||
    RESPONDER_HEADERS.some((name) => says(name)) ||
    /^(?:no-?reply|do-?not-?reply)[@+]/.test(from?.address ?? '') ||
    AWAY_SUBJECT.test(subject)
  )
    return 'automatic';
  return says('precedence', /^(?:bulk|list|junk)/i) || LIST_HEADERS.some((name) => says(name))
    ? 'list'
    : null;
}

/** The addresses that a bounce gives up on, each with the other server's words in the form of an SMTP reply. */
export function failedRecipients({ files, text, headers }: Message): { address: string; response: string }[] {
  const report = files.find(({ type }) => /^message\/(?:global-)?delivery-status$/.test(type));
  if (!report) {
    const response = /\b5\d\d[ -][^]{0,300}/.exec(text)?.[0].replace(/\s+/g, ' ') ?? '';
    const addresses = headers('x-failed-recipients').flatMap((value) => value.split(','));
    return addresses.map((address) => ({ address: address.trim().toLowerCase(), response }));
  }
  const blocks = report.bytes
    .toString('utf8', 0, 100_000)
    .replace(/\r?\n[ \t]+/g, ' ')
    .split(/\r?\n\r?\n/);
  return blocks.flatMap((block) => {
    const field = (name: string): string =>
      new RegExp(`^${name}:(?:[ \\w-]+;)?(.*)`, 'im').exec(block)?.[1]?.trim() ?? '';
    const address = (field('original-recipient') || field('final-recipient'))
      .replace(/[<>]/g, '')
      .toLowerCase();
    const hasFailed = /^failed/i.test(field('action')) && field('status').startsWith('5');
    return hasFailed ? { address, response: `550 ${field('status')} ${field('diagnostic-code')}` } : [];
  });
}
