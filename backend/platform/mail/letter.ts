import { directionOf, type Locale } from '../i18n.js';

interface Link {
  label: string;
  url: string;
}

/** What a mail says. Every part is plain text, whoever wrote it, and stays text in both forms of the mail. */
export interface Letter {
  to: string;
  locale: Locale;
  siteName: string;
  subject: string;
  paragraphs: string[];
  /** A member's words, set apart from the site's. */
  quote?: string;
  /** A member's whole text. `html` comes from the renderer, and is the one part that is not escaped. */
  whole?: { text: string; html: string; files: { filename: string; content: Buffer }[] };
  entries?: (Link & { note?: string })[];
  action?: Link;
  footer?: string;
  replyTo?: string;
  /** `id` is its own Message-ID, and `references` are those of the mails that it follows. */
  thread?: { id: string; references: string[] };
  /** It answers a mail of its reader's. */
  isAnswer?: boolean;
  /** `url` is a page for people. Mail programs POST to `oneClickUrl`, with no cookie (RFC 8058). */
  unsubscribe?: Link & { oneClickUrl: string };
}

export function asText({
  siteName,
  paragraphs,
  quote,
  whole,
  entries = [],
  action,
  footer,
  unsubscribe,
}: Letter): string {
  const link = (given?: Link): string | undefined => given && `${given.label}\n${given.url}`;
  const blocks = [
    ...paragraphs,
    quote && quote.replace(/^/gm, '> '),
    whole?.text,
    ...entries.map(({ label, note, url }) =>
      [label.replace(/\s+/g, ' '), note, url].filter(Boolean).join('\n'),
    ),
    link(action),
    `-- \n${siteName}`,
    footer,
    link(unsubscribe),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

const escaped = (text: string): string => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

// Mail programs drop style sheets, so each element carries its own look.
const LOOKS = {
  body: 'max-width:560px;margin:0 auto;padding:24px;font:15px/1.6 system-ui,sans-serif;color:#1d1c1a',
  name: 'font-size:17px;font-weight:600',
  quote: 'margin:16px 0;padding-left:14px;border-left:3px solid #c9c5bc;white-space:pre-wrap',
  button: 'display:inline-block;padding:9px 16px;border-radius:6px;background:#1d1c1a;color:#fff',
  entry: 'font-weight:600;color:#1d1c1a',
  small: 'font-size:13px;color:#64615a',
};

export function asHtml({
  locale,
  siteName,
  paragraphs,
  quote,
  whole,
  entries = [],
  action,
  footer,
  unsubscribe,
}: Letter): string {
  const link = ({ label, url }: Link, look: string): string =>
    `<p><a href="${escaped(url)}" style="${look}">${escaped(label)}</a></p>`;
  const blocks = [
    `<p style="${LOOKS.name}">${escaped(siteName)}</p>`,
    ...paragraphs.map((paragraph) => `<p>${escaped(paragraph)}</p>`),
    quote && `<blockquote style="${LOOKS.quote}">${escaped(quote)}</blockquote>`,
    whole && `<div>${whole.html}</div>`,
    ...entries.map(
      ({ label, url, note = '' }) =>
        `<p><a href="${escaped(url)}" style="${LOOKS.entry}">${escaped(label)}</a><br><span style="${LOOKS.small}">${escaped(note)}</span></p>`,
    ),
    action && link(action, `${LOOKS.button};text-decoration:none`),
    footer && `<p style="${LOOKS.small}">${escaped(footer)}</p>`,
    unsubscribe && link(unsubscribe, LOOKS.small),
  ];
  const body = blocks.filter(Boolean).join('\n');
  return `<!doctype html>\n<html lang="${locale}"><body dir="${directionOf(locale)}" style="${LOOKS.body}">\n${body}\n</body></html>`;
}
