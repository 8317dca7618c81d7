import { z } from 'zod';
import {
  membersReading,
  operation,
  SCOPE_NAMES,
  scopeName,
  time,
  TRIAGE_MODES,
  type SeenSpace,
} from '../../../core/index.js';
import { quick } from '../../../platform/database/index.js';
import { Account } from './present.js';

export const me = operation({
  name: 'me',
  title: 'Who am I',
  summary:
    'The account that you act for, the scope and expiry of your credential, and the spaces that it reads. Call it to check a connection.',
  route: 'GET /me',
  access: membersReading,
  effect: 'read',
  input: z.object({}),
  output: Account.extend({
    scope: z.enum([...SCOPE_NAMES, 'session']),
    mode: z.enum(TRIAGE_MODES).optional(),
    expires_at: time.nullable(),
    spaces: z.array(
      z.object({
        slug: z.string(),
        name: z.string(),
        description: z.string(),
        kinds: z.array(z.string()),
        can_post: z.boolean(),
      }),
    ),
  }),
  run: async ({ db, lookups, locale, actor, actor: { user, bearer } }) => ({
    ...user,
    spaces: await db.rows<SeenSpace>(quick(lookups.spacesSeenBy(actor, locale))),
    scope: bearer ? scopeName(bearer.scopes) : ('session' as const),
    mode: bearer?.mode ?? undefined,
    expires_at: bearer?.expires_at ?? null,
  }),
});
