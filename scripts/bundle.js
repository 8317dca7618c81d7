// Node.js takes longer to find and open the 1,700 files of a start than to run them, so the commands are bundled.
// Threads, child processes, migrations and tests use the plain files beside the bundle.
import { build } from 'esbuild';

/** Loaded at every start, made of many files, and reading none of their own at run time. Others stay where they are. */
const BUNDLED = [
  '@koa/',
  '@modelcontextprotocol/',
  'commander',
  'diff',
  'encoding-sniffer',
  'hast-util-sanitize',
  'hast-util-to-html',
  'i18next',
  'koa',
  'markdown-it',
  'pg-boss',
  'prom-client',
  'rate-limiter-flexible',
  'raw-body',
  'smol-toml',
  'typeorm',
  'yaml',
  'zod',
];

const isBundled = ({ path, importer }) =>
  importer.includes('node_modules') ? path !== 'pg' : BUNDLED.some((name) => path.startsWith(name));

const chosenPackages = {
  name: 'chosen-packages',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^[@\w]/ }, (wanted) => (isBundled(wanted) ? undefined : { external: true })),
};

// TypeORM loads its drivers for every database, which are half of it.
const onlyPostgres = {
  name: 'only-postgres',
  setup: ({ onLoad }) =>
    onLoad({ filter: /typeorm.driver.[\w-]+.\w+(Driver|QueryRunner)\.js$/ }, ({ path }) =>
      /\bPostgres\w+\.js$/.test(path) ? undefined : { contents: '' },
    ),
};

// main.js knows these errors by their class, so there must be only one.
const oneOperatorError = {
  name: 'one-operator-error',
  setup: ({ onResolve }) =>
    onResolve({ filter: /\/operator-error\.js$/ }, () => ({
      path: '../platform/operator-error.js',
      external: true,
    })),
};

export const bundleCommands = () =>
  build({
    entryPoints: ['./backend/cli/program.ts'],
    // As deep as package-root.ts, which finds the package from where it lies.
    outdir: 'dist/backend/cli',
    bundle: true,
    splitting: true,
    platform: 'node',
    target: 'node20',
    format: 'esm',
    plugins: [chosenPackages, onlyPostgres, oneOperatorError],
    // The CommonJS packages among them ask for Node.js's own modules in this way.
    banner: {
      js: `import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);`,
    },
  });
