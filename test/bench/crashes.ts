// Kills the server, PostgreSQL and Meilisearch under concurrent writers, and compares what is stored with what was acknowledged.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { killAndRestart, NO_FAULTS, startWriters } from '../operations/writers.js';
import { OwnSite } from '../support/site.js';
import { withProductionSite } from './production-site.js';

const KILLS = 20;
const RESTARTS = 5;

async function underWriters(name: string, site: OwnSite, blows: [number, () => Promise<unknown>][]) {
  const writers = await startWriters(site);
  for (const [times, blow] of blows) {
    for (let time = 0; time < times; time++) {
      await writers.progress(20);
      await blow();
    }
  }
  await writers.progress();
  const { writes, faults } = await writers.stopAndCompare();
  console.log(`${name}: ${writes} acknowledged writes`, faults);
  assert.deepEqual(faults, NO_FAULTS);
}

await withProductionSite(async (site, { postgres, meilisearch }) => {
  const waits: number[] = [];
  async function crashPostgres() {
    await postgres.stop('SIGQUIT');
    const asked = performance.now();
    assert.equal((await site.visitor().send('post_list')).status, 503);
    waits.push(Math.round(performance.now() - asked));
    await postgres.start();
  }
  async function crashMeilisearch() {
    await meilisearch.stop();
    await sleep(1500);
    await meilisearch.start();
  }
  await underWriters('PostgreSQL and Meilisearch', site, [
    [KILLS, () => killAndRestart(site)],
    [RESTARTS, crashPostgres],
    [RESTARTS, crashMeilisearch],
  ]);
  console.log(`While PostgreSQL was away, 503 came after ${waits.join(', ')} ms`);
});

const embedded = await new OwnSite({}).create({ server: '' });
await underWriters('Embedded', embedded, [[KILLS, () => killAndRestart(embedded)]]).finally(() =>
  embedded.remove(),
);
