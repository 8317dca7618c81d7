import fc from 'fast-check';
import { expect, test } from 'vitest';
import { reversalOf } from '../../../dist/backend/features/staff/undo/trail.js';

const TOKENS = [1, 2];
const aStep = fc.oneof(
  fc.record({ by: fc.constantFrom(null, ...TOKENS) }),
  fc.record({ undo: fc.constantFrom(...TOKENS), reversed: fc.boolean() }),
);

test('a field goes back to before a token’s last run of changes, whatever was undone and reversed before', () => {
  const property = fc.property(fc.array(aStep, { maxLength: 20, size: 'max' }), (steps) => {
    const rows = [];
    // The model: the values that stand, each with who set it.
    const stack = [{ by: undefined, value: 0 }];
    const write = (maker_id, new_value, undo_id = null) =>
      rows.push({
        maker_id,
        undo_id,
        old_value: rows.at(-1)?.new_value ?? 0,
        new_value,
        created_at: new Date(1),
      });
    const back = (credential_id, reverses_id = null) =>
      reversalOf({ undo: { credential_id, reverses_id }, since: new Date(0) }, rows)?.back?.value;

    for (const [turn, { by, undo, reversed }] of steps.entries()) {
      const id = 2 * turn + 1;
      if (!undo) {
        write(by, id);
        stack.push({ by, value: id });
        continue;
      }
      const kept = stack.findLastIndex((change) => change.by !== undo) + 1;
      const expected = kept < stack.length ? stack[kept - 1].value : undefined;
      expect(back(undo)).toBe(expected);
      if (expected === undefined) continue;
      write(undo, expected, id);
      expect(back(undo, id)).toBe(stack.at(-1).value);
      if (reversed) write(undo, stack.at(-1).value, id + 1);
      else stack.length = kept;
    }
  });
  fc.assert(property, { seed: 17, numRuns: 2000 });
});
