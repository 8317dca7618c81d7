// What runs a model is larger than Stoa itself, so it is installed only on a site that has chosen one.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { cp, readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { App } from '../../../../core/index.js';
import { messageOf } from '../../../../platform/operator-error.js';
import { packagePath } from '../../../../platform/package-root.js';
import { makeFolder } from './download.js';

const MACHINE = `${process.platform}-${process.arch}`;
const NATIVE_BUILDS = ['linux-x64', 'linux-arm64', 'darwin-arm64', 'win32-x64', 'win32-arm64'];
const BINARIES = 'node_modules/onnxruntime-node/bin/napi-v6';
// The prefix and location undo what a global install passes down.
const INSTALL =
  'ci --prefix=. --global=false --location=project --ignore-scripts --no-audit --no-fund --loglevel=error';

// The builds for Linux need glibc, which Alpine lacks.
const lacksGlibc = (): boolean =>
  process.platform === 'linux' && readFileSync('/proc/self/maps', 'latin1').includes('/ld-musl-');

/** The makers' native build where there is one, and else their WebAssembly, which is several times slower. */
export const runtimeHere = (): { name: string; megabytes: number } =>
  NATIVE_BUILDS.includes(MACHINE) && !lacksGlibc()
    ? { name: 'native', megabytes: 120 }
    : { name: 'portable', megabytes: 40 };

async function removeAll(folder: string, unwanted: (name: string) => boolean): Promise<void> {
  for (const name of (await readdir(folder)).filter(unwanted))
    await rm(join(folder, name), { recursive: true, force: true });
}

/** Installs exactly the locked versions, with no install script, and gives their folder. */
export async function runtimeFolder({ config, log, stopping }: App): Promise<string> {
  const source = packagePath('config/meaning-runtime', runtimeHere().name);
  const lock = createHash('sha256').update(await readFile(join(source, 'npm-shrinkwrap.json')));
  const home = join(config.server.data, 'meaning');
  return makeFolder(join(home, `runtime-${MACHINE}-${lock.digest('hex').slice(0, 8)}`), async (cwd) => {
    log.info('installing what runs the model for search by meaning');
    await cp(source, cwd, { recursive: true });
    // A service's user often has no home to keep a cache in.
    const cache = `--cache=${join(cwd, '.cache')}`;
    await promisify(execFile)('npm', [...INSTALL.split(' '), cache], { cwd, signal: stopping }).catch(
      (error: unknown) => {
        throw new Error(`Cannot install ONNX Runtime with npm: ${messageOf(error)}`);
      },
    );
    await removeAll(cwd, (name) => name === '.cache');
    if (existsSync(join(cwd, BINARIES)))
      await removeAll(join(cwd, BINARIES), (name) => name !== process.platform);
  });
}
