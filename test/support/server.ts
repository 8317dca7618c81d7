import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import pg from 'pg';
import { postgresServer, root } from './programs.js';

export const SETUP_CODE = 'test-setup-code';

export type Env = Record<string, string | undefined>;

/** By a server's address, the database to copy there. Under "", the embedded database's folder. */
export type Templates = Record<string, string>;

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as { port: number };
  await once(server.close(), 'close');
  return port;
}

export async function query(connection: pg.ClientConfig, text: string, values?: unknown[]) {
  const client = new pg.Client(connection);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

export const connectionOf = (env: Env): pg.ClientConfig =>
  env.DATABASE_URL
    ? { connectionString: env.DATABASE_URL }
    : { host: join(env.STOA_DATA ?? '', 'run'), port: 5432, user: 'postgres', database: 'postgres' };

/** A test's own settings decide everything: none is inherited, and no Meilisearch is found by chance. */
export function inheritedEnv() {
  const own =
    /^(STOA_|MEILI_|DATABASE_URL|SMTP_URL|IMAP_URL|MAIL_FROM|MAIL_IN_ADDRESS|HOST$|PORT$|NODE_ENV$)/;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !own.test(name)));
  const folders = (env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => !existsSync(join(folder, 'meilisearch')));
  return { ...env, PATH: folders.join(delimiter) };
}

// A test's process ends before optimizing its code, or collecting its garbage early, would pay. A benchmark's does not.
const SHORT_LIVED = process.env.VITEST_POOL_ID
  ? ['--max-opt=1', '--min-semi-space-size=16', '--initial-old-space-size=200']
  : [];

export function spawnStoa(args: string[], env: Env, command = join(root, 'bin/stoa.js')) {
  const child = spawn(process.execPath, [...SHORT_LIVED, command, ...args], {
    env: { ...inheritedEnv(), ...env },
  });
  const run = {
    child,
    stdout: '',
    stderr: '',
    exited: once(child, 'close').then(([code]) => code as number | null),
  };
  child.stdout.setEncoding('utf8').on('data', (text) => (run.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (run.stderr += text));
  return run;
}

export async function runStoa(args: string[], env: Env = {}) {
  const run = spawnStoa(args, env);
  const code = await run.exited;
  return { code, stdout: run.stdout, stderr: run.stderr };
}

/** Starts `stoa serve`, and resolves once it is ready. Errors in its log are shown with the tests' output. */
export async function startServer(env: Env, args: string[] = [], command?: string) {
  const run = spawnStoa(['serve', ...args], env, command);
  run.child.stdout.on('data', (text: string) => {
    for (const line of text.split('\n')) if (line.startsWith('{"level":"error"')) console.error(line);
  });
  await new Promise<void>((resolve, reject) => {
    const watch = () => {
      if (!run.stdout.includes('Stoa is ready')) return;
      run.child.stdout.off('data', watch);
      resolve();
    };
    run.child.stdout.on('data', watch);
    void run.exited.then(() => reject(new Error(`Stoa did not start:\n${run.stdout}${run.stderr}`)));
  });
  run.child.stderr.on('data', (text: string) => console.error(text));
  return run;
}

/** The setting for a site that has no pages in its manual. */
export const noManual = () => ({ STOA_MANUAL_FOLDER: mkdtempSync(join(tmpdir(), 'stoa-manual-')) });

/** An empty data folder and database, and the settings that name them. */
export async function createStorage({
  server = postgresServer,
  template,
}: { server?: string; template?: Templates } = {}) {
  const copied = template?.[server ?? ''];
  const data = mkdtempSync(join(tmpdir(), 'stoa-test-'));
  const env: Env = { STOA_DATA: data };
  const database = `stoa_test_${randomBytes(6).toString('hex')}`;
  if (server) {
    await query(
      { connectionString: server },
      `CREATE DATABASE ${database} TEMPLATE ${copied ?? 'template1'}`,
    );
    env.DATABASE_URL = Object.assign(new URL(server), { pathname: `/${database}` }).href;
  } else if (copied) {
    cpSync(copied, join(data, 'database'), { recursive: true });
  }
  return {
    env,
    writeConfig(toml: string) {
      writeFileSync((env.STOA_CONFIG = join(data, 'stoa.toml')), toml);
    },
    async remove() {
      if (server) await query({ connectionString: server }, `DROP DATABASE ${database} WITH (FORCE)`);
      rmSync(data, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
