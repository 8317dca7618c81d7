// What ties a mail that comes back to the one that was sent. Nothing of it is stored, and it does not expire.
import { createHmac } from 'node:crypto';
import type { App } from '../../../core/index.js';
import { siteHost, takesMailIn } from '../../../platform/mail/index.js';
import { sameSecret } from '../../../platform/secret-store.js';

const ID_DIGITS = 6;
const TOKEN = /[0-9a-z]{12}[0-9a-f]{20}/gi;

const seal = ({ secret }: App, text: string): string =>
  createHmac('sha256', secret('mail replies')).update(text).digest('hex').slice(0, 20);

/** In lower case, as some mail servers make it so. */
function tokenFor(app: App, userId: number, postId: number): string {
  const ids = [userId, postId].map((id) => id.toString(36).padStart(ID_DIGITS, '0')).join('');
  return ids + seal(app, ids);
}

function readToken(app: App, written: string): { user_id: number; post_id: number } | undefined {
  const token = written.toLowerCase();
  const idAt = (at: number): number => parseInt(token.slice(at, at + ID_DIGITS), 36);
  const [user_id, post_id] = [idAt(0), idAt(ID_DIGITS)];
  return sameSecret(token, tokenFor(app, user_id, post_id)) ? { user_id, post_id } : undefined;
}

export const replyAddress = (app: App, userId: number, postId: number): string | undefined =>
  takesMailIn(app.config)
    ? app.config.mail.in_address.replace('@', `+${tokenFor(app, userId, postId)}@`)
    : undefined;

/** The member and the post that this address was made for. */
export function readReplyAddress(
  app: App,
  address: string,
): { user_id: number; post_id: number } | undefined {
  const token = /\+([0-9a-z]{32})@/.exec(address)?.[1];
  return token ? readToken(app, token) : undefined;
}

/** Mail programs quote the address that was written to, and our links. */
export const withoutTokens = (app: App, text: string): string =>
  text
    .replace(
      /[0-9a-z]{32,}/gi,
      (run) =>
        run.slice(0, -32) + run.slice(-32).replace(TOKEN, (token) => (readToken(app, token) ? '...' : token)),
    )
    .replace(/(unsubscribe(?:\?|%3F)token(?:=|%3D))[\w.-]+/gi, '$1...');

/** A bounce that quotes it proves that this address was written to. `name` is the same when a mail is sent again. */
export const messageId = (app: App, name: string, to: string): string =>
  `<${name}.${seal(app, `${name} ${to.toLowerCase()}`)}@${siteHost(app.config)}>`;

export const quotesMailTo = (app: App, bounce: string, to: string): boolean =>
  [...bounce.matchAll(/<([\w-]{1,60})\.[0-9a-f]{20}@[^\s<>]{1,255}>/g)].some(
    ([id, name = '']) => id === messageId(app, name, to),
  );

/** No mail has it. All those about the post refer to it, which makes them one thread. */
export const threadId = ({ config }: App, postId: number): string => `<post-${postId}@${siteHost(config)}>`;
