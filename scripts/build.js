// Brings the checkout up to date, skipping each step whose inputs have not changed.
// It runs before anything is installed, so it imports only Node.js at the top.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

process.chdir(join(import.meta.dirname, '..'));

const filesIn = (path) =>
  statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => filesIn(join(path, name))) : [path];

function fingerprint(paths) {
  const hash = createHash('sha256');
  for (const file of paths.flatMap(filesIn)) hash.update(file).update(readFileSync(file));
  return hash.digest('hex');
}

const steps = {
  install: {
    stamp: 'node_modules/.stoa-stamp',
    inputs: ['package-lock.json'],
    run: () =>
      execFileSync('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'], {
        stdio: 'inherit',
      }),
  },
  backend: {
    stamp: 'dist/backend/.stamp',
    inputs: ['backend', 'migrations', 'tsconfig.json'],
    async run() {
      const { build } = await import('esbuild');
      for (const folder of ['dist/backend', 'dist/migrations']) rmSync(folder, { recursive: true, force: true });
      await build({
        entryPoints: ['backend/**/*.ts', 'migrations/*.ts'],
        outdir: 'dist',
        outbase: '.',
        platform: 'node',
        target: 'node20',
        format: 'esm',
      });
    },
  },
  web: {
    stamp: 'dist/web/.stamp',
    inputs: ['web/src', 'web/static', 'web/svelte.config.js', 'web/vite.config.js', 'package-lock.json'],
    run: () =>
      execFileSync(process.execPath, ['../node_modules/vite/bin/vite.js', 'build', '--logLevel=warn'], {
        cwd: 'web',
        stdio: 'inherit',
        env: { ...process.env, NODE_ENV: 'production' },
      }),
  },
};

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(steps);
for (const name of wanted) {
  const { stamp, inputs, run } = steps[name];
  const current = fingerprint(inputs);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === current) continue;
  console.error(`Preparing Stoa: ${name}`);
  await run();
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, current);
}
