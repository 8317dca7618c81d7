import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, cpSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { postgresServer, root } from './programs.js';
import { OwnSite } from './site.js';

/** An embedded database that is migrated once, and then copied for each site. */
async function embeddedTemplate() {
  const hash = createHash('sha256');
  for (const file of readdirSync(join(root, 'migrations')))
    hash.update(readFileSync(join(root, 'migrations', file)));
  const folder = join(root, '.cache/templates');
  const template = join(folder, hash.digest('hex').slice(0, 16));
  if (existsSync(template)) return template;

  const site = await new OwnSite({}).create({ server: '' });
  // Each copy makes secrets of its own.
  await site.sql('DELETE FROM secrets');
  await site.stop();
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  cpSync(join(site.env.STOA_DATA ?? '', 'database'), `${template}.new`, { recursive: true });
  renameSync(`${template}.new`, template);
  await site.remove();
  return template;
}

export default async function setup({ provide }: TestProject) {
  const template = postgresServer ? undefined : await embeddedTemplate();
  const env = { MEILI_URL: process.env.TEST_MEILI_URL, MEILI_KEY: process.env.TEST_MEILI_KEY };
  const shared = await new OwnSite({}).create({ template, env });
  provide('template', template);
  provide('sharedSite', shared.env);
  return () => shared.remove();
}
