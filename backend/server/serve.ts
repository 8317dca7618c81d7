import cluster from 'node:cluster';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { App } from '../core/index.js';
import { setupCode } from '../features/people/accounts/index.js';
import { oauthIsSafe } from '../features/people/oauth/index.js';
import { siteSettings } from '../features/site/settings/index.js';
import { messageOf, OperatorError } from '../platform/operator-error.js';
import type { Pages } from '../transports/site/handler.js';
import { startWork, type OpenApp } from './app.js';
import { requestHandler } from './http.js';

// Longer than a proxy keeps an idle connection, so that the proxy is the one to close it.
const KEEP_ALIVE_MS = 76_000;

interface Listening {
  server: Server;
  /** A request's work goes on after its client has left, so connections alone do not tell what runs. */
  running: number;
}

async function listen(app: App, pages: Pages): Promise<Listening> {
  const { host, port } = app.config.server;
  const handle = requestHandler(app, pages);
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
    listening.running++;
    void handle(request, response).finally(() => listening.running--);
  });
  const listening = { server, running: 0 };
  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    throw new OperatorError(
      `Cannot listen on ${host}:${port}. Choose another HOST or PORT. (${messageOf(error)})`,
    );
  });
  return listening;
}

async function announce(app: App): Promise<void> {
  const lines = [`Stoa is ready at ${app.url('/')}`];
  if (!(await siteSettings(app)).setup_done) {
    lines.push(
      `Create the first administrator at ${app.url('/register')} with the setup code ${setupCode(app)}`,
    );
  }
  const onlyLocal = !app.config.server.url && ['0.0.0.0', '::'].includes(app.config.server.host);
  if (onlyLocal || !oauthIsSafe(app))
    lines.push(
      'OAuth from other machines needs an HTTPS STOA_URL. Until then, their agents connect with a token.',
    );
  console.log(lines.join('\n'));
}

/** Takes no new connection, lets running requests finish, and cuts off what is left at the deadline. */
async function drain(listening: Listening, seconds: number): Promise<void> {
  const { server } = listening;
  const deadline = Date.now() + seconds * 1000;
  let closed = false;
  server.close(() => (closed = true));
  while ((!closed || listening.running > 0) && Date.now() < deadline) {
    server.closeIdleConnections();
    await sleep(20);
  }
  server.closeAllConnections();
}

/** Serves until `stopped` resolves. */
export async function serve(
  { app, windDown }: OpenApp,
  pages: Pages,
  stopped: Promise<unknown>,
): Promise<void> {
  // One request's stray promise must not end everybody else's.
  process.on('unhandledRejection', (err) => app.log.error({ err }, 'a promise failed unheard'));
  await startWork(app);
  const listening = await listen(app, pages);
  if (!cluster.isWorker || cluster.worker?.id === 1) await announce(app);
  await stopped;
  await Promise.all([drain(listening, app.config.server.drain_seconds), windDown()]);
}
