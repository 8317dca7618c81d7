import { z } from 'zod';
import type { Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { translate } from '../../../platform/i18n.js';
import { hashSecret } from '../../../platform/secret-store.js';
import { findSecrets, type Secret } from '../../../platform/secrets/index.js';
import { isLive } from './credential.js';
import { revokeCredentials } from './issue.js';

export const warnings = z
  .array(z.string())
  .describe('What the author should know, such as a secret in the text.');

/** For text about to be published: revokes each live Stoa token in it, and returns warnings for its author. */
export async function screenForSecrets(context: Context, ...texts: string[]): Promise<string[]> {
  const text = texts.join('\n');
  const found = findSecrets(text);
  const kinds = [...new Set(found.map(({ kind }) => kind))];
  return [
    ...kinds.map((kind) => translate(context.locale, 'tokens:secret_found', { kind })),
    ...((await revokeLeaked(context, text, found)) ? [translate(context.locale, 'tokens:leak_revoked')] : []),
  ];
}

/** Revokes the live Stoa tokens among what was found in a text, and tells whether there were any. */
export async function revokeLeaked(context: Context, text: string, found: Secret[]): Promise<boolean> {
  const hashes = found
    .filter(({ kind }) => kind === 'stoa_token')
    .map(({ start, end }) => hashSecret(text.slice(start, end)));
  return (
    hashes.length > 0 &&
    Boolean(await revokeCredentials(context, sql`c.token_hash = ANY(${hashes}) AND ${isLive}`))
  );
}
