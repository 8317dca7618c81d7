import cluster from 'node:cluster';
import { setFlagsFromString } from 'node:v8';
import { Command } from 'commander';
import type { App } from '../core/index.js';
import { loadConfig } from '../platform/config/index.js';
import { loadBuiltPages, type PageHandler } from '../transports/site/handler.js';
import { markDatabase, refuseForgottenServer } from './right-database.js';
import { withOpenApp } from './with-app.js';

function stopSignal(): Promise<unknown> {
  // The handlers stay: npm passes Ctrl-C on as a second signal, which must not cut the drain short.
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, resolve);
  });
}

async function addDemo(app: App): Promise<void> {
  const { addSampleContent } = await import('../features/moving/index.js');
  const added = await addSampleContent(app);
  console.log(added ? 'Sample content was added.' : 'The site has posts, so no sample content was added.');
}

export async function runServer(pages?: PageHandler, { demo = false } = {}): Promise<void> {
  const config = loadConfig();
  // Left alone, V8 lets garbage grow to four times the live heap. The embedded default is meant for small machines.
  setFlagsFromString(`--heap-growing-percent=${config.database.url ? 100 : 25}`);
  refuseForgottenServer(config);
  const stopped = stopSignal();
  if (config.server.workers > 1 && cluster.isPrimary) {
    const { superviseWorkers } = await import('./workers.js');
    return superviseWorkers(config, stopped);
  }

  const loading = Promise.all([import('../server/serve.js'), pages ?? loadBuiltPages(config.limits)]);
  await withOpenApp(config, 'own', async (opened) => {
    markDatabase(config);
    const [{ serve }, handler] = await loading;
    if (demo) await addDemo(opened.app);
    await serve(opened, handler, stopped);
  });
  cluster.worker?.disconnect();
}

export const serveCommand = new Command('serve')
  .description('run the site')
  .option('--workers <count>', 'how many processes serve; more than one needs DATABASE_URL')
  .option('--demo', 'add sample content to a site that has no posts')
  .action(({ workers, demo }: { workers?: string; demo?: boolean }) => {
    if (workers) process.env.STOA_SERVER_WORKERS = workers;
    return runServer(undefined, { demo });
  });
