import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Context } from '../../../core/index.js';
import { translate } from '../../../platform/i18n.js';
import { findSecrets, REDACTED, type Secret } from '../../../platform/secrets/index.js';
import { revokeLeaked } from '../../people/credentials/index.js';
import { secretsInJson } from '../workflows/index.js';

const PIECE = 128 * 1024;
const LONGEST_SECRET = 8 * 1024;
// JSON is parsed in one go, so a larger file is read as plain text.
const LONGEST_JSON = 1024 * 1024;
const NAMED_LINES = 5;

type Found = Secret & { replacement?: string };

/** Reads a long text piece by piece, so that other requests are served in between. */
async function secretsIn(text: string): Promise<Found[]> {
  const inJson = text.length <= LONGEST_JSON && secretsInJson(text);
  if (inJson) return inJson;
  const found: Secret[] = [];
  for (let at = 0; at < text.length; at += PIECE) {
    for (const { kind, start, end } of findSecrets(text.slice(at, at + PIECE + LONGEST_SECRET))) {
      found.push({ kind, start: at + start, end: at + end });
    }
    await nextTurn();
  }
  // Pieces overlap, so that a secret on a border is seen whole.
  const merged: Secret[] = [];
  for (const secret of found.sort((a, b) => a.start - b.start)) {
    const before = merged.at(-1);
    if (before && secret.start < before.end) before.end = Math.max(before.end, secret.end);
    else merged.push(secret);
  }
  return merged;
}

function linesOf(text: string, secrets: Secret[]): string {
  const lines = secrets.slice(0, NAMED_LINES).map(({ start }) => {
    let line = 1;
    for (let at = text.indexOf('\n'); at >= 0 && at < start; at = text.indexOf('\n', at + 1)) line++;
    return line;
  });
  return [...new Set(lines), ...(secrets.length > NAMED_LINES ? ['…'] : [])].join(', ');
}

/** Masks what seems secret in a text file. With `no_secrets`, only Stoa's own tokens. */
export async function maskSecrets(
  context: Context,
  original: string,
  { filename, no_secrets }: { filename: string; no_secrets: boolean },
): Promise<{ text: string; masked: number; warnings: string[] }> {
  const found = (await secretsIn(original)).filter(({ kind }) => !no_secrets || kind === 'stoa_token');
  const pieces = found.map(
    ({ start, replacement = REDACTED }, at) => original.slice(found[at - 1]?.end, start) + replacement,
  );
  const told = { filename, count: found.length, lines: linesOf(original, found) };
  const keys = [
    ...(found.length > 0 ? ['attachments:masked'] : []),
    ...((await revokeLeaked(context, original, found)) ? ['attachments:revoked'] : []),
  ];
  return {
    text: pieces.join('') + original.slice(found.at(-1)?.end),
    masked: found.length,
    warnings: keys.map((key) => translate(context.locale, key, told)),
  };
}
