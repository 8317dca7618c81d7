import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { aBug, postgresServer, program, startSite } from '../support/index.js';
import { startPostgres } from '../support/postgres.js';
import { noManual } from '../support/server.js';
import { childrenOf, killAndRestart, NO_FAULTS, ps, startWriters } from './writers.js';

test.runIf(ps)('a server that is killed loses no acknowledged write, and doubles none', async () => {
  const site = await startSite();
  const writers = await startWriters(site);

  for (let kills = 0; kills < 2; kills++) {
    await writers.progress();
    await killAndRestart(site);
  }
  await writers.progress();

  expect((await writers.stopAndCompare()).faults).toEqual(NO_FAULTS);
});

test.runIf(postgresServer)(
  'while PostgreSQL is away callers get 503, and service returns by itself',
  async () => {
    const postgres = await startPostgres();
    onTestFinished(postgres.remove);
    const site = await startSite({ server: postgres.url, env: noManual() });
    const agent = site.script(await (await site.member()).token());
    const writers = await startWriters(site);
    await writers.progress();

    await postgres.stop('SIGQUIT');
    for (const response of [
      await agent.send('me'),
      await agent.fetch('/mcp', { method: 'POST' }),
      await agent.fetch('/'),
      await agent.fetch('/readyz'),
    ]) {
      expect([response.status, response.headers.get('retry-after')]).toEqual([503, '2']);
    }
    const body = new URLSearchParams({ _form: '#', _long: 'body', body: 'A long text' });
    const page = await site
      .visitor()
      .fetch('/new', { method: 'POST', body, headers: { accept: 'text/html' } });
    expect(page.status).toBe(503);
    expect(await page.text()).toMatch(/<h1>The site is away.*>\s*A long text<\/textarea>/s);
    expect((await agent.fetch('/healthz')).status).toBe(200);
    await postgres.start();
    await writers.progress();

    expect((await writers.stopAndCompare()).faults).toEqual(NO_FAULTS);
  },
);

test.runIf(ps && !postgresServer)('the embedded database comes back when its process is killed', async () => {
  const site = await startSite();
  const writers = await startWriters(site);
  await writers.progress();

  process.kill(childrenOf(site.process.child.pid)[0], 'SIGKILL');
  await writers.progress(20);

  expect((await writers.stopAndCompare()).faults).toEqual(NO_FAULTS);
});

const strace = ps && !postgresServer && program('strace', 'On Debian: apt-get install strace');

test.runIf(strace)('the embedded database syncs its log to disk for each commit', async ({ skip }) => {
  const site = await startSite();
  const member = await site.member();
  const engine = String(childrenOf(site.process.child.pid)[0]);
  const trace = spawn('strace', ['-y', '-e', 'trace=fsync', '-p', engine]);
  onTestFinished(() => void trace.kill());
  let calls = '';
  trace.stderr.on('data', (text) => (calls += text));
  await once(trace.stderr, 'data');
  skip(
    !process.env.CI && !calls.includes('attached'),
    'This system does not let strace attach to a process.',
  );
  const syncs = () => calls.match(/fsync\(\d+<[^>]*pg_wal\/\w+>\)\s+= 0/g)?.length ?? 0;

  for (let posts = 0; posts < 20; posts++) await member.call('post_create', aBug());

  await expect.poll(syncs).toBeGreaterThanOrEqual(20);
});
