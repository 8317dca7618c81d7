// Brings the checkout up to date, skipping each step whose inputs have not changed.
// It runs before anything is installed, so it imports only Node.js at the top.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';

process.chdir(join(import.meta.dirname, '..'));

const filesIn = (path) =>
  statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => filesIn(join(path, name))) : [path];

function fingerprint(paths) {
  const hash = createHash('sha256');
  for (const file of paths.flatMap(filesIn)) hash.update(file).update(readFileSync(file));
  return hash.digest('hex');
}

const packagesIn = (lockfile) =>
  existsSync(lockfile) ? JSON.parse(readFileSync(lockfile, 'utf8')).packages : {};

function install() {
  const installed = packagesIn('node_modules/.package-lock.json');
  const lacking = Object.entries(packagesIn('package-lock.json')).some(
    ([path, { version, optional }]) => path !== '' && !optional && installed[path]?.version !== version,
  );
  if (!lacking) return;
  console.error('Preparing Stoa: packages');
  // The prefix and location undo what a global install from a git address passes down.
  const here = ['--prefix=.', '--global=false', '--location=project'];
  const quiet = ['--no-audit', '--no-fund', '--loglevel=error'];
  execFileSync('npm', ['ci', ...here, ...quiet, '--include=dev', '--ignore-scripts'], {
    stdio: ['ignore', process.stderr, 'inherit'],
  });
}

const steps = {
  backend: {
    stamp: 'dist/backend/.stamp',
    inputs: ['backend', 'migrations', 'tsconfig.json', 'package-lock.json', 'scripts'],
    output: ['dist/backend/cli'],
    async run() {
      const { build } = await import('esbuild');
      for (const folder of ['dist/backend', 'dist/migrations'])
        rmSync(folder, { recursive: true, force: true });
      await build({
        entryPoints: ['backend/**/*.ts', 'migrations/*.ts'],
        outdir: 'dist',
        outbase: '.',
        platform: 'node',
        target: 'node20',
        format: 'esm',
      });
      // All that is used of a package of 70 MB.
      cpSync('node_modules/pdfjs-dist/cmaps', 'dist/backend/cmaps', { recursive: true });
      await (await import('./bundle.js')).bundleCommands();
    },
  },
  web: {
    stamp: 'dist/web/.stamp',
    inputs: [
      'web/src',
      'web/static',
      'web/adapter.js',
      'web/svelte.config.js',
      'web/vite.config.js',
      'package-lock.json',
    ],
    output: ['dist/web/server', 'dist/web/reading-pages.js'],
    run: () =>
      execFileSync(process.execPath, ['../node_modules/vite/bin/vite.js', 'build', '--logLevel=warn'], {
        cwd: 'web',
        // Its advice is for those who build with Vite. A failure's cause is in the error that this throws.
        stdio: 'pipe',
        encoding: 'utf8',
        env: { ...process.env, NODE_ENV: 'production' },
      }),
  },
};

const wanted = process.argv.length > 2 ? process.argv.slice(2) : ['install', ...Object.keys(steps)];
if (wanted.includes('install')) install();
for (const name of wanted.filter((name) => name !== 'install')) {
  const { stamp, inputs, output, run } = steps[name];
  const current = fingerprint(inputs);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === current) continue;
  console.error(`Preparing Stoa: ${name}`);
  await run();
  (await import('./quick-spreads.js')).quickenSpreads(output.flatMap(filesIn));
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, current);
}
