import { backgroundContext, diskFull, type App } from '../core/index.js';
import { sql } from '../platform/database/index.js';
import { hasRoom } from '../platform/disk.js';
import type { Door } from '../transports/http/exchange.js';
import { refuse } from '../transports/http/respond.js';
import { features } from './features.js';

async function readiness(app: App): Promise<object> {
  if (!(await hasRoom(app.config.server.data))) throw diskFull();
  await app.db.run(sql`SELECT 1`);
  const state = { database: app.databaseKind };
  for (const feature of features) Object.assign(state, await feature.readiness?.(backgroundContext(app)));
  return state;
}

export const healthDoor =
  (app: App): Door =>
  async (http, next) => {
    if (http.path !== '/healthz' && http.path !== '/readyz') return void (await next());
    http.state.label = 'health';
    http.body =
      http.path === '/healthz'
        ? { ok: true }
        : await readiness(app).catch((error: unknown) => ({ error: refuse(app, http, error) }));
  };
