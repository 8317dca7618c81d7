import { beforeAll, expect, test } from 'vitest';
import { sharedSite } from '../support/index.js';
import { findBreaks } from './breaks.js';
import { asSnapshot, readContract, readSnapshot, type Contract } from './snapshot.js';

let current: Contract;
beforeAll(async () => {
  current = await readContract(sharedSite());
});

test('nothing that was released is broken', () => {
  expect(findBreaks(readSnapshot(), asSnapshot(current))).toEqual([]);
});

test('the snapshot holds all that is public (if not: npm run contract)', () => {
  expect(asSnapshot(current)).toEqual(readSnapshot());
});

const create = ({ tools }) => tools['/mcp post_create'];

test.each([
  ['/mcp me is gone', ({ tools }) => delete tools['/mcp me']],
  ['arguments.tags is gone', (changed) => delete create(changed).inputSchema.properties.tags],
  ['arguments.body is now required', (changed) => create(changed).inputSchema.required.push('body')],
  ['arguments.kind takes fewer values', (changed) => create(changed).inputSchema.properties.kind.enum.pop()],
  ['arguments.title has a lower maxLength', (changed) => (create(changed).inputSchema.properties.title.maxLength = 80)],
  ['result.id may now be string', (changed) => (create(changed).outputSchema.properties.id.type = 'string')],
  ['result.url is gone', (changed) => delete create(changed).outputSchema.properties.url],
  ['GET /api/v1/posts admits fewer callers', ({ openapi }) => openapi['GET /api/v1/posts'].security.pop()],
  ['stoa serve --workers is gone', ({ commands }) => (commands['stoa serve'].options = [])],
  ['server.port is set in another way', ({ settings }) => (settings['server.port'].variable = 'LISTEN')],
])('a break is noticed: %s', (fault, change) => {
  const changed = readSnapshot();
  change(changed);

  expect(findBreaks(readSnapshot(), changed)).toContainEqual(expect.stringContaining(fault));
});

test('an addition is no break', () => {
  const changed = readSnapshot();
  create(changed).inputSchema.properties.colour = { type: 'string' };
  create(changed).inputSchema.properties.kind.enum.push('poll');
  create(changed).outputSchema.properties.colour = { type: 'string' };

  expect(findBreaks(readSnapshot(), changed)).toEqual([]);
});

function* nodesOf(schema) {
  yield schema;
  for (const child of [...Object.values(schema.properties ?? {}), schema.items, ...(schema.anyOf ?? [])]) if (child) yield* nodesOf(child);
}

test('every tool of every endpoint suits the strictest clients', () => {
  for (const [name, { title, description, annotations, inputSchema, outputSchema }] of Object.entries(current.tools)) {
    expect({ title, annotations }, name).toMatchObject({ title: expect.stringMatching(/\w/), annotations: { readOnlyHint: expect.any(Boolean) } });
    expect(Buffer.byteLength(description), name).toSatisfy((size) => size > 20 && size < 2048);

    for (const schema of [inputSchema, outputSchema]) {
      expect([schema.type, schema.anyOf, schema.oneOf, schema.allOf], name).toEqual(['object', undefined, undefined, undefined]);
      expect(JSON.stringify(schema), name).not.toMatch(/"\$(schema|ref|defs)"|"exclusiveM|\(\?<?[=!]/);
      for (const node of nodesOf(schema)) if (node.type === 'array') expect(node.items, name).toBeDefined();
    }
    for (const node of nodesOf(inputSchema)) expect(node.type ?? node.anyOf, name).toBeDefined();
    for (const node of nodesOf(outputSchema)) expect([node.enum, node.const, node.additionalProperties === false], name).toEqual([undefined, undefined, false]);
  }
});
