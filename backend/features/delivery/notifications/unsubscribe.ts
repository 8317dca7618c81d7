import { createHmac } from 'node:crypto';
import { z } from 'zod';
import { done, guests, Invalid, operation, type App } from '../../../core/index.js';
import { sameSecret } from '../../../platform/secret-store.js';
import { User } from '../../people/accounts/index.js';
import { TOPICS } from './kinds.js';
import { MailPreferences } from './mail-preferences.js';

const FORM_BYTES = 4096;

/** It never expires, as old mail must still unsubscribe, and it can do nothing else. */
export const unsubscribeToken = ({ secret }: App, userId: number): string =>
  `${userId}.${createHmac('sha256', secret('unsubscribe')).update(String(userId)).digest('base64url')}`;

function ownerOf(app: App, token: string): number {
  const userId = Number.parseInt(token);
  if (!sameSecret(token, unsubscribeToken(app, userId)))
    throw new Invalid('token', 'notifications:unsubscribe.bad_link');
  return userId;
}

export const unsubscribe = operation({
  name: 'notification_unsubscribe',
  summary:
    'Stop all notification mail to the member whose mail held this token. It needs no sign-in (RFC 8058).',
  route: 'POST /notifications/unsubscribe',
  access: guests,
  effect: 'idempotent',
  // Mail programs post a form, which says nothing that the address does not.
  upload: () => FORM_BYTES,
  input: z.object({ token: z.string().min(1).max(100) }),
  output: done,
  async run(context, { token }) {
    const { orm } = context.db;
    const user_id = ownerOf(context, token);
    if (await orm.existsBy(User, { id: user_id }))
      await orm.upsert(MailPreferences, { user_id, muted_topics: [...TOPICS] }, ['user_id']);
    return { ok: true };
  },
});
