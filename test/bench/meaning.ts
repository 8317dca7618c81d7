// What reading a set's posts by meaning costs: time, memory, disk, and how much it slows post_list meanwhile.
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { indexInserted, meaningOf, until } from '../search/engines.js';
import { noManual } from '../support/server.js';
import { OwnSite } from '../support/site.js';
import { readSet } from './duplicate-set.js';
import { readMetric } from './production-site.js';
import { meaningSettings, startServer } from './search-engines.js';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { embedded: { type: 'boolean' }, seconds: { type: 'string', default: '60' } },
});
if (positionals.length !== 1 || Object.keys(meaningSettings).length === 0) {
  console.error('Usage: STOA_MEANING_MODEL=default npm run bench:meaning -- DIR [--embedded] [--seconds 60]');
  process.exit(2);
}
const { posts } = readSet(positionals[0]);
const postgres = options.embedded ? undefined : await startServer();
const site = new OwnSite({});

async function timeLists(seconds: number) {
  const times: number[] = [];
  for (const end = Date.now() + seconds * 1000; Date.now() < end; await sleep(20)) {
    const started = performance.now();
    await site.visitor().call('post_list');
    times.push(performance.now() - started);
  }
  times.sort((a, b) => a - b);
  return {
    'post_list, median ms': +times[times.length >> 1].toFixed(1),
    'mean ms': +(times.reduce((sum, time) => sum + time) / times.length).toFixed(1),
    'server, MiB': Math.round((await readMetric(site, 'process_resident_memory_bytes')) / 2 ** 20),
  };
}

const embedded = async () => Number((await site.sql('SELECT count(*) FROM stoa_meaning.posts'))[0].count);

try {
  // The manual's pages would take their turns with the model, and be counted as nothing.
  const env = { STOA_SERVER_LOG_LEVEL: 'warn', ...noManual() };
  await site.create({ server: postgres?.url ?? '', env });
  await site.sql(
    `INSERT INTO posts (kind, title, body) SELECT 'bug', * FROM unnest($1::text[], $2::text[])`,
    [posts.map(({ title }) => title), posts.map(({ body }) => body)],
  );
  await indexInserted(site, 3600);
  await site.sql('VACUUM ANALYZE');
  await timeLists(5);
  const without = await timeLists(10);

  await site.stop();
  Object.assign(site.env, meaningSettings);
  await site.start();
  await until(async () => (await embedded()) > 0, 3600);
  await timeLists(5);
  const [before, started] = [await embedded(), Date.now()];
  const meanwhile = await timeLists(Number(options.seconds));
  const [after, seconds] = [await embedded(), (Date.now() - started) / 1000];
  if ((await meaningOf(site)) !== 'indexing') throw new Error('Indexing ended early. Give fewer --seconds.');

  console.table({ 'without a model': without, 'while indexing': meanwhile });
  const [{ bytes }] = await site.sql(`SELECT pg_total_relation_size('stoa_meaning.posts') AS bytes`);
  console.log(
    `${((after - before) / seconds).toFixed(1)} posts a second, ${Math.round(bytes / after)} bytes each`,
  );
} finally {
  await site.remove();
  await postgres?.remove();
}
