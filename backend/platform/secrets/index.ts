import { assignedSecrets } from './assignments.js';
import { formattedSecrets } from './formats.js';
import { keysInAddresses } from './generated.js';
import { nearbySecrets } from './nearby.js';
import { privateKeys } from './private-keys.js';
import type { Secret } from './secret.js';

export { fallbacks } from './assignments.js';
export { generatedValues } from './generated.js';
export { possibleKindOf, secretKindOf } from './names.js';
export type { Secret } from './secret.js';
export { isPlaceholder, REDACTED } from './values.js';

/**
 * Adds what seems secret in free text to what is `known`, in linear time, and then what is only `suspected`.
 * The results are in order and never overlap.
 */
export function findSecrets(text: string, known: Secret[] = [], suspected: Secret[] = []): Secret[] {
  const found = [
    ...known,
    ...privateKeys(text),
    ...formattedSecrets(text),
    ...assignedSecrets(text),
    ...nearbySecrets(text),
    ...keysInAddresses(text),
    ...suspected,
  ];
  return found.length < 2 ? found : withoutOverlaps(found, text);
}

// Earlier findings are the more specific ones: a later one keeps what they leave uncovered, bar punctuation.
function withoutOverlaps(found: Secret[], text: string): Secret[] {
  const covered = new Uint8Array(text.length);
  const kept: Secret[] = [];
  for (const { kind, start, end } of found) {
    for (let at = start; at < end; at++) {
      const from = at;
      while (at < end && !covered[at]) covered[at++] = 1;
      if (at - from === end - start || (kind === 'generated' ? /\w{4}/ : /\w/).test(text.slice(from, at)))
        kept.push({ kind, start: from, end: at });
    }
  }
  return kept.sort((a, b) => a.start - b.start);
}
