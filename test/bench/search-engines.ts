import { dirname } from 'node:path';
import { engineOf, meaningOf, settled, until } from '../search/engines.js';
import { findMeilisearch, startMeilisearch } from '../support/meilisearch.js';
import { findPostgres, startPostgres } from '../support/postgres.js';
import { onPath } from '../support/programs.js';
import { OwnSite } from '../support/site.js';

const HOUR = 3600;

/** The STOA_MEANING_ settings that the benchmark is run with are its sites'. */
export const meaningSettings = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => name.startsWith('STOA_MEANING_')),
);

/** Meaning needs pgvector, which Debian's server lacks, so then a server on PATH goes first. */
export async function startServer() {
  const initdb = Object.keys(meaningSettings).length > 0 && onPath('initdb');
  const programs = initdb ? dirname(initdb) : findPostgres();
  return programs ? startPostgres(programs) : undefined;
}

async function embedded(site: OwnSite) {
  await until(async () => (await meaningOf(site)) !== 'indexing', 10 * HOUR);
  if ((await meaningOf(site)) === 'failing') throw new Error(`Meaning is failing:\n${site.process.stdout}`);
}

interface Plan<Seeded> {
  sites: number;
  embedded?: boolean;
  engines?: string[];
  seed(site: OwnSite, index: number): Promise<Seeded>;
  measure(engine: string, sites: { site: OwnSite; seeded: Seeded }[]): Promise<void>;
}

async function switchToMeilisearch(site: OwnSite, env: object) {
  await site.stop();
  Object.assign(site.env, env);
  await site.start();
  await until(
    async () => (await site.sql(`SELECT FROM search_mirror WHERE index_name <> 'stoa_none'`)).length > 0,
    HOUR,
  );
  await settled(site, HOUR);
  // Until the model has loaded again, words answer alone.
  await embedded(site);
}

/** Fills real servers once, and measures them searching with PostgreSQL and then with Meilisearch. */
export async function onEachEngine<Seeded>(plan: Plan<Seeded>) {
  const postgres = plan.embedded ? undefined : await startServer();
  const meilisearch =
    (plan.engines?.includes('meilisearch') ?? true) && findMeilisearch()
      ? await startMeilisearch()
      : undefined;
  const sites = Array.from({ length: plan.sites }, () => new OwnSite({}));
  try {
    console.log(`Database: ${postgres ? 'a PostgreSQL server' : 'embedded'}`);
    const filled = [];
    for (const [index, site] of sites.entries()) {
      await site.create({
        server: postgres?.url ?? '',
        env: { STOA_SERVER_LOG_LEVEL: 'warn', ...meaningSettings },
      });
      filled.push({ site, seeded: await plan.seed(site, index) });
      await settled(site, HOUR);
      await embedded(site);
    }
    for (const engine of meilisearch ? ['postgres', 'meilisearch'] : ['postgres']) {
      if (engine === 'meilisearch')
        for (const site of sites) await switchToMeilisearch(site, meilisearch?.env ?? {});
      await plan.measure(engine, filled);
      for (const site of sites)
        if ((await engineOf(site)) !== engine) throw new Error(`${engine} was not in use`);
    }
  } finally {
    for (const site of sites) await site.remove();
    await Promise.all([postgres?.remove(), meilisearch?.remove()]);
  }
}
