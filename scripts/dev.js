// Vite reloads the site's code in place. Run under `node --watch-path`, a change to the backend restarts all.
import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';
import { createServer } from 'vite';
import { devRequest } from '../web/dev-request.js';

// Under the watcher, Node.js reports each import to its parent, and a forked child would do so to Stoa.
delete process.env.WATCH_REPORT_DEPENDENCIES;

execFileSync(process.execPath, ['scripts/build.js', 'backend'], { stdio: 'inherit' });
process.env.STOA_DATA = resolve(process.env.STOA_DATA ?? 'data');
if (process.env.STOA_CONFIG) process.env.STOA_CONFIG = resolve(process.env.STOA_CONFIG);
process.chdir('web');

const { runServer } = await import('../dist/backend/cli/serve.js');
const vite = await createServer({ server: { middlewareMode: true } });
await runServer({ handler: (req, res, next) => devRequest.run({ req }, vite.middlewares, req, res, next) });
await vite.close();
