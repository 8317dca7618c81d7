import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { root } from '../support/index.js';

const { stoa, postgres } = parse(readFileSync(join(root, 'compose.yaml'), 'utf8')).services;

test('compose.yaml passes on every setting in .env', () => {
  expect(stoa.env_file).toBe('.env');
});

test('the database of compose.yaml has the extension that search by meaning needs', () => {
  expect(postgres.image).toMatch(/^pgvector\/pgvector:/);
});
