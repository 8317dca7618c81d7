import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parse } from 'smol-toml';
import { z } from 'zod';
import { reading } from '../reading.js';
import { OperatorError } from '../operator-error.js';
import { packagePath } from '../package-root.js';
import { configSchema, shortVariables, type Config } from './schema.js';

const sections = z.record(z.string(), z.record(z.string(), z.unknown(), 'expected a [section] of settings'));
type Sections = z.infer<typeof sections>;

export interface Setting {
  section: string;
  name: string;
  variable: string;
  default: unknown;
}

const variableOf = (path: string): string =>
  shortVariables[path] ?? `STOA_${path.replace('.', '_').toUpperCase()}`;

const readSections = (file: string): Sections =>
  reading(`Cannot read the settings in ${file}`, () =>
    sections.parse(parse(new TextDecoder().decode(readFileSync(file)))),
  );

export function listSettings(): Setting[] {
  return Object.entries(readSections(packagePath('config/default.toml'))).flatMap(([section, values]) =>
    Object.entries(values).map(([name, value]) => ({
      section,
      name,
      variable: variableOf(`${section}.${name}`),
      default: value,
    })),
  );
}

/** A variable is text; its setting's default tells what it stands for. */
function typedLike(example: unknown, text: string): unknown {
  if (typeof example === 'number') return /^\d+(\.\d+)?$/.test(text) ? Number(text) : text;
  if (typeof example === 'boolean') return z.stringbool().safeParse(text).data ?? text;
  if (Array.isArray(example)) return text.split(',').map((item) => item.trim());
  return text;
}

/** Only a section's prefix is Stoa's alone: Kubernetes, for one, sets STOA_PORT for a service of that name. */
function unknownVariables(env: NodeJS.ProcessEnv, settings: Setting[]): string[] {
  const prefixes = ['STOA_RATE', ...settings.map(({ section }) => `STOA_${section.toUpperCase()}_`)];
  return Object.keys(env)
    .filter((name) => prefixes.some((prefix) => name.startsWith(prefix)))
    .filter((name) => !settings.some(({ variable }) => variable === name));
}

function describe(issue: z.core.$ZodIssue): string[] {
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => `Unknown setting ${[...issue.path, key].join('.')}`);
  }
  const path = issue.path.slice(0, 2).join('.');
  return [`Wrong setting ${path} (${variableOf(path)}): ${issue.message}`];
}

export function loadConfig(env: NodeJS.ProcessEnv = process.env): Config {
  const settings = listSettings();
  const merged = env.STOA_CONFIG ? readSections(env.STOA_CONFIG) : {};
  for (const { section, name, variable, default: fallback } of settings) {
    const values = (merged[section] ??= {});
    const text = env[variable]?.trim();
    values[name] = text ? typedLike(fallback, text) : (values[name] ?? fallback);
  }

  const { data: config, error } = configSchema.safeParse(merged);
  const faults = [
    ...unknownVariables(env, settings).map((name) => `Unknown setting ${name}`),
    ...(error?.issues.flatMap(describe) ?? []),
  ];
  if (!config || faults.length > 0) throw new OperatorError(faults.join('\n'));
  config.server.data = resolve(config.server.data);
  return config;
}
