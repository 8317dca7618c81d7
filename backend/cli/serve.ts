import cluster from 'node:cluster';
import { setFlagsFromString } from 'node:v8';
import { Command } from 'commander';
import type { App } from '../core/index.js';
import { loadConfig } from '../platform/config/index.js';
import { loadBuiltPages, type Pages } from '../transports/site/handler.js';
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

/** Left alone, V8 lets garbage grow to four times the live heap, and keeps 32 MiB for new objects. */
function restrainHeap(isEmbedded: boolean): void {
  setFlagsFromString(`--heap-growing-percent=${isEmbedded ? 10 : 100}`);
  if (!isEmbedded) return;
  // The default is meant for small machines, and its database sets the pace. Each new thread resets this flag.
  const keepNewSpace = (): void => setFlagsFromString('--semi-space-growth-factor=1');
  keepNewSpace();
  process.on('worker', (thread) => thread.once('online', keepNewSpace));
}

export async function runServer(pages?: Pages, { demo = false } = {}): Promise<void> {
  const config = loadConfig();
  restrainHeap(!config.database.url);
  refuseForgottenServer(config);
  const stopped = stopSignal();
  if (config.server.workers > 1 && cluster.isPrimary) {
    const { superviseWorkers } = await import('./workers.js');
    return superviseWorkers(config, stopped);
  }

  const loading = Promise.all([import('../server/serve.js'), pages ?? loadBuiltPages(config.limits)]);
  await withOpenApp(config, 'own', async (opened) => {
    markDatabase(config);
    const [{ serve }, loaded] = await loading;
    if (demo) await addDemo(opened.app);
    await serve(opened, loaded, stopped);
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
