import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** A path inside the installed package. This file runs from dist/backend/platform. */
export const packagePath = (...parts: string[]): string => join(import.meta.dirname, '../../..', ...parts);

export const { version } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8')) as {
  version: string;
};
