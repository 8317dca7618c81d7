import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitSource } from '../../../dist/backend/features/knowledge/imports/convert/split.js';
import { placeCorrection } from '../../../dist/backend/features/knowledge/imports/match/correction.js';
import {
  passagesOf,
  textOf,
  wordsOf,
} from '../../../dist/backend/features/knowledge/imports/match/passages.js';
import { saysAllOf, weave } from '../../../dist/backend/features/knowledge/imports/match/weave.js';

const policy = `# Refunds

Refunds reach the card within five days. Ask **billing** if
they do not.

- Keep the receipt
- Name the order

| Plan | Window |
| --- | --- |
| Basic | 14 days |

## Contact

Write to the desk.
`;

const markdown = fc
  .array(
    fc.constantFrom('# a\n', '## b\n', 'c d\n', '\n', '- e\n', '| f |\n', '```\n', '中文\n', ' \n', 'g'),
    {
      maxLength: 40,
      size: 'max',
    },
  )
  .map((lines) => lines.join(''));

test('cutting a text into passages or parts loses nothing', () => {
  fc.assert(
    fc.property(markdown, (text) => {
      const { parts } = splitSource(text, { part_bytes: 32, parts: 100 });
      expect(textOf(passagesOf(text))).toBe(text);
      expect(
        parts
          .map((part) => part.markdown)
          .join('')
          .replace(/\s/g, ''),
      ).toBe(text.replace(/\s/g, ''));
    }),
    { seed: 5, numRuns: 300 },
  );
});

test('a long source is split at its headings, but not at one inside a listing', () => {
  const filler = 'word '.repeat(40);
  const source = `# T\n\n## One\n\n${filler}\n\n\`\`\`\n## not\n\`\`\`\n\n## *Two*\n\n${filler}\n`;

  expect(splitSource(source, { part_bytes: 1000, parts: 9 }).parts).toHaveLength(1);
  const { parts } = splitSource(source, { part_bytes: 300, parts: 9 });
  expect(parts.map((part) => part.heading)).toEqual(['T', 'Two']);
  expect(parts[0]?.markdown).toContain('## not');
});

test('markup and wrapping make no difference to what is known, but a figure does', () => {
  const excerpt =
    'Refunds reach the card within five days. Ask billing if they do not.\n\n* Name the order\n';

  expect(saysAllOf(policy, excerpt)).toBe(true);
  expect(saysAllOf(policy, excerpt.replace('five', 'six'))).toBe(false);
});

test('known material changes what it rewords and adds what is new, in place', () => {
  const material = `- Keep the receipt
- Quote your customer number

| Plan | Window |
| - | - |
| Basic | 30 days |
| Gold | a year |
`;

  expect(weave(policy, material)).toBe(
    policy
      .replace('receipt\n', 'receipt\n- Quote your customer number\n')
      .replace('| Basic | 14 days |', '| Basic | 30 days |\n| Gold | a year |'),
  );
});

test.each([
  ['Refunds reach the card within three days.', policy.replace('five', 'three')],
  [
    'A photo of the receipt is enough to keep.',
    policy.replace('order\n', 'order\n\nA photo of the receipt is enough to keep.\n'),
  ],
  ['Refunds reach the card within five days.', policy],
])('the correction "%s" finds its place', (correction, expected) => {
  expect(placeCorrection(policy, correction).body).toBe(expected);
});

test('a Chinese correction replaces only its sentence', () => {
  expect(placeCorrection('退款在五天内到账。如有问题请联系财务。\n', '退款在三天内到账。').body).toBe(
    '退款在三天内到账。如有问题请联系财务。\n',
  );
});

const runbook = `# Runbook

When the queue is long, set the worker to 30. Never restart the database. Keep 10⁶ rows in \`max_rows\`.

1. Drain the queue
2. Stop the workers
3. Take a snapshot
4. Start them again

- Alerts
  - Page the desk
- Mail the owner

\`\`\`yaml
cache:
  size: 5
retries: 2
\`\`\`

## Staging

Run 2 replicas.

## Production

Run 8 replicas.
`;
const steps = '1. Drain the queue\n2. Stop the workers\n3. Take a snapshot\n4. Start them again\n';
const listing = '```yaml\ncache:\n  size: 5\nretries: 2\n```\n';

test.each([
  ['When the queue is long, set the worker to 30.', 'When the queue is long, set the worker to 3.'],
  ['Never restart the database.', 'restart the database.'],
  ['2. Stop the workers', '2. Never stop the workers'],
  ['Keep 10⁶ rows in `max_rows`.', 'Keep 106 rows in `max_rows`.'],
  ['Keep 10⁶ rows in `max_rows`.', 'Keep 10⁶ rows in `maxrows`.'],
  [steps, '1. Stop the workers\n2. Drain the queue\n3. Take a snapshot\n4. Start them again\n'],
  [steps, '1. Drain the queue\n2. Take a snapshot\n3. Start them again\n'],
  ['- Alerts\n  - Page the desk\n- Mail the owner\n', '- Alerts\n  - Page the desk\n  - Mail the owner\n'],
  [listing, listing.replace('retries', '  retries')],
  ['## Staging\n\nRun 2 replicas.\n', '## Staging\n\nRun 8 replicas.\n'],
])('%j changed to %j is a change, alone or in the whole text', (old, changed) => {
  const expected = runbook.replace(old, changed);

  expect(saysAllOf(runbook, old)).toBe(true);
  expect(saysAllOf(runbook, changed)).toBe(false);
  expect(weave(runbook, expected)).toBe(expected);
  expect(placeCorrection(runbook, changed).body).toBe(expected);
});

test('a shortened figure, a removed paragraph and indentation outside a listing are changes', () => {
  expect(
    saysAllOf('When the queue is long, set the worker to 30', 'When the queue is long, set the worker to 3'),
  ).toBe(false);
  expect(saysAllOf('cache:\n  size: 5\nretries: 2\n', 'cache:\n  size: 5\n  retries: 2\n')).toBe(false);
  expect(weave(runbook, runbook.replace(`${listing}\n`, ''))).toBe(runbook.replace(`${listing}\n`, ''));
});

test('a text says all of itself, and never passes over new words', () => {
  fc.assert(
    fc.property(markdown, markdown, (body, material) => {
      expect(weave(body, body)).toBe(body);
      expect(wordsOf(weave(body, `new words\n\n${material}`))).toContain('words');
    }),
    { seed: 5, numRuns: 300 },
  );
});
