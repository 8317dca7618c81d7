import { setTimeout as sleep } from 'node:timers/promises';
import type { Site } from '../support/site.js';

export async function until(condition: () => Promise<unknown>, seconds = 90) {
  const deadline = Date.now() + seconds * 1000;
  while (!(await condition().catch(() => false))) {
    if (Date.now() > deadline) throw new Error(`Still not so: ${condition}`);
    await sleep(200);
  }
}

export const engineOf = async (site: Site) => (await (await fetch(`${site.url}/readyz`)).json()).search;
export const meaningOf = async (site: Site) => (await (await fetch(`${site.url}/readyz`)).json()).meaning;

/** Waits until the term counts and Meilisearch have heard of every write. */
export const settled = (site: Site, seconds?: number) =>
  until(async () => {
    const waiting = await site.sql(
      'SELECT FROM rereadings WHERE unread_id > 0 UNION ALL SELECT FROM search_outbox UNION ALL SELECT FROM search_term_changes LIMIT 1',
    );
    return waiting.length === 0;
  }, seconds);

/** Has the running site index posts that were written straight to their table. */
export async function indexInserted(site: Site, seconds?: number) {
  await site.sql(`
    UPDATE rereadings SET unread_id = (SELECT max(id) FROM posts) WHERE name = 'search entries of posts';
    INSERT INTO pgboss.job (name, data) VALUES ('reread', '{}')`);
  await settled(site, seconds);
}
