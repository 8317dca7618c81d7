import { startMeilisearch } from '../support/meilisearch.js';
import { startPostgres } from '../support/postgres.js';
import { OwnSite, type Site } from '../support/site.js';

export interface Services {
  postgres: Awaited<ReturnType<typeof startPostgres>>;
  meilisearch: Awaited<ReturnType<typeof startMeilisearch>>;
}

/** One Stoa process on a PostgreSQL server and a Meilisearch of its own, all with their default settings. */
export async function withProductionSite(work: (site: OwnSite, services: Services) => Promise<void>) {
  const [postgres, meilisearch] = await Promise.all([startPostgres(), startMeilisearch()]);
  const site = new OwnSite({});
  try {
    await work(await site.create({ server: postgres.url, env: meilisearch.env }), { postgres, meilisearch });
  } finally {
    await site.remove().finally(() => Promise.all([postgres.remove(), meilisearch.remove()]));
  }
}

export async function readMetric(site: Site, series: string) {
  const lines = (await (await fetch(`${site.url}/metrics`)).text()).split('\n');
  return Number(lines.find((line) => line.startsWith(`${series} `))?.slice(series.length));
}
