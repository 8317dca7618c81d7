// A database that is migrated and given the manual once, and then copied for each site.
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './programs.js';
import { query, type Templates } from './server.js';
import { OwnSite } from './site.js';

function schemaHash(hash = createHash('sha256')) {
  for (const file of readdirSync(join(root, 'migrations')))
    hash.update(readFileSync(join(root, 'migrations', file)));
  return hash.digest('hex').slice(0, 16);
}

async function withStoppedSite(server: string, keep: (site: OwnSite) => unknown) {
  const site = await new OwnSite({}).create({ server });
  // Each copy makes secrets of its own.
  await site.sql('DELETE FROM secrets');
  await site.stop();
  await keep(site);
  await site.remove();
}

async function embeddedTemplate() {
  const folder = join(root, '.cache/templates');
  const template = join(folder, schemaHash());
  if (existsSync(template)) return template;
  await withStoppedSite('', (site) => {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    cpSync(join(site.env.STOA_DATA ?? '', 'database'), `${template}.new`, { recursive: true });
    renameSync(`${template}.new`, template);
  });
  return template;
}

async function serverTemplate(server: string) {
  // After any change to the code, each site would otherwise write the manual's reference anew.
  const build = createHash('sha256').update(readFileSync(join(root, 'dist/backend/.stamp')));
  const template = `stoa_template_${schemaHash(build)}`;
  const ask = (text: string) => query({ connectionString: server }, text);
  const exists = async () => (await ask(`SELECT FROM pg_database WHERE datname = '${template}'`)).length > 0;
  if (await exists()) return template;
  await withStoppedSite(server, async ({ env }) => {
    const made = new URL(env.DATABASE_URL ?? '').pathname.slice(1);
    // Another run on the same server may have been quicker.
    if (!(await exists())) await ask(`CREATE DATABASE ${template} TEMPLATE ${made}`);
  });
  return template;
}

export const makeTemplates = async (server?: string): Promise<Templates> =>
  server ? { [server]: await serverTemplate(server) } : { '': await embeddedTemplate() };
