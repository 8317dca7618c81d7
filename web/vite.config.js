import { sveltekit } from '@sveltejs/kit/vite';
import svelteConfig from './svelte.config.js';

// Nearly every page needs these. In one file they compress far better than in twenty.
const EVERY_PAGE = [
  /vite\/preload-helper|node_modules\/i18next\//,
  /src\/lib\/((clipboard|format|host|query)\.ts|i18n\/(index|fetch)|shell\/(data|listeners|Outcome))/,
  /src\/lib\/ui\/(Icon\.svelte|Notice\.svelte|prose\.ts)/,
  /src\/lib\/forms\/(draft-store|enhance|outcome)/,
];
const FORMS =
  /src\/lib\/(forms\/(Checkbox|Draft|Field|Form|Hidden)|forum\/(composer\/Editor|posts\/(fields|labels|links|FieldControl)|spaces\/(Audience|Publish)))/;
const THREAD = /src\/lib\/forum\/thread\/(Comment|Note|Triage)Form/;

const clientFiles = {
  name: 'client-files',
  apply: 'build',
  applyToEnvironment: ({ config }) => config.consumer === 'client',
  buildStart() {
    const fileName = `_app/immutable/islands.${svelteConfig.kit.version.name}.js`;
    this.emitFile({ type: 'chunk', id: 'src/lib/islands/start.ts', fileName });
  },
  outputOptions: (options) => ({
    ...options,
    codeSplitting: {
      groups: [
        { name: 'common', test: (id) => EVERY_PAGE.some((path) => path.test(id)) },
        { name: 'forms', test: FORMS },
        { name: 'thread', test: THREAD },
      ],
    },
    // Each page loads the names of all routes' stylesheets.
    assetFileNames: '_app/immutable/[hash][extname]',
  }),
};

const readingPages = {
  name: 'reading-pages',
  apply: 'build',
  applyToEnvironment: ({ config }) => config.consumer === 'server',
  buildStart() {
    const id = 'src/lib/server/reading-pages.ts';
    this.emitFile({ type: 'chunk', id, fileName: 'reading-pages.js', preserveSignature: 'strict' });
  },
};

export default {
  plugins: [clientFiles, readingPages, sveltekit()],
  build: {
    // Lists of what each route imports would grow every page's scripts with the size of the site.
    modulePreload: { polyfill: false, resolveDependencies: () => [] },
    rolldownOptions: { checks: { pluginTimings: false } },
  },
};
