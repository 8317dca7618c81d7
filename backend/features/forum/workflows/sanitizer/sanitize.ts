import { z } from 'zod';
import { Invalid } from '../../../../core/index.js';
import type { Secret } from '../../../../platform/secrets/index.js';
import { readGraph } from '../graph/formats.js';
import { editsOf } from './edits.js';
import { MAX_DEPTH, parseJson } from './json-tree.js';
import { ownIdsOf } from './structure.js';

export const Redaction = z.object({
  path: z.string().describe('Where in the document, such as nodes[2].parameters.apiKey'),
  line: z.int(),
  kind: z
    .string()
    .describe(
      'What it seemed to be, such as api_key, password or, for any value that looks made up, generated',
    ),
});
export type Redaction = z.infer<typeof Redaction>;

/** Raise it when the rules find more: the next start cleans the stored shares again. */
export const RULES_VERSION = 3;

const linesIn = (text: string): string[] => text.split(/\r\n|\r|\n/);

interface Sanitized {
  text: string;
  redactions: Redaction[];
  /** What stood at each of those places. */
  values: string[];
  /** The values that stayed because the author asked for it. */
  kept: string[];
}

/** Replaces the secrets in a JSON text. Every other character stays, since parsing would round large numbers. */
export function sanitize(file: string, keep: string[] = []): Sanitized {
  const original = file.replace(/^\uFEFF/, '');
  const parsed = parseJson(original);
  if ('fault' in parsed) {
    const before = linesIn(original.slice(0, parsed.offset));
    const place = { line: before.length, column: (before.at(-1)?.length ?? 0) + 1, limit: MAX_DEPTH };
    throw new Invalid('workflow', `workflows:bad_${parsed.fault}`, place);
  }
  if (!parsed.tree.children) throw new Invalid('workflow', 'workflows:not_a_document');

  const [own, wanted] = [ownIdsOf(parsed.tree), new Set(keep)];
  const found = editsOf(original, parsed.tree, (value) => !own.has(value));
  // This site's own token is a secret, whatever its author believes.
  const edits = found.filter(({ kind, value }) => kind === 'stoa_token' || !wanted.has(value));
  const stays = found.filter(({ kind, value }) => kind !== 'stoa_token' && wanted.has(value));

  const redactions: Redaction[] = [];
  let [text, copied, line] = ['', 0, 1];
  for (const { start, end, replacement, path, kind } of edits) {
    const kept = original.slice(copied, start);
    line += linesIn(kept).length - 1;
    redactions.push({ path, line, kind });
    text += kept + replacement;
    copied = end;
  }
  return {
    text: text + original.slice(copied),
    redactions,
    values: edits.map(({ value }) => value),
    kept: [...new Set(stays.map(({ value }) => value))],
  };
}

/** The secrets of a file that may be JSON. Outside a workflow most generated values are ids, and do not count. */
export function secretsInJson(text: string): (Secret & { replacement: string })[] | undefined {
  const parsed = /^\s*[[{]/.test(text) ? parseJson(text) : undefined;
  if (!parsed || 'fault' in parsed) return undefined;
  const own = readGraph(JSON.parse(text)).format === 'unknown' ? undefined : ownIdsOf(parsed.tree);
  return editsOf(text, parsed.tree, (value) => own?.has(value) === false);
}
