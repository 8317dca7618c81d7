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

const Form = z.object({
  space: z.string(),
  kind: z.string(),
  fields: z.array(
    z.object({
      label: z.string(),
      type: z.string(),
      description: z.string(),
      required: z.boolean(),
      options: z.array(z.string()),
    }),
  ),
});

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
    forms: z
      .array(Form)
      .describe(
        'What a space asks of a kind of post. In its body, answer each field below a heading `### label`.',
      ),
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
    forms: await db.rows<z.input<typeof Form>>(quick(lookups.formsSeenBy(actor))),
    scope: bearer ? scopeName(bearer.scopes) : ('session' as const),
    mode: bearer?.mode ?? undefined,
    expires_at: bearer?.expires_at ?? null,
  }),
});
