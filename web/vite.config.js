import { sveltekit } from '@sveltejs/kit/vite';

// Nearly every page needs these. In one file they compress far better than in twenty.
const EVERY_PAGE = [
  /vite\/preload-helper|node_modules\/i18next\//,
  /node_modules\/(svelte|@sveltejs\/kit)\/src\/(?!runtime\/client\/entry)/,
  /src\/lib\/(shell\/|i18n\/|(api|clipboard|format|query)\.ts|forum\/posts\/(labels|links|Fixed|Kind|Status|Tag))/,
  /src\/lib\/ui\/(Author|Avatar|Icon|Menu|Meta|NavLinks|Notice|Prose|Time)\.svelte/,
  /src\/lib\/forms\/(ActionButton|Clashes|draft-store|enhance|entry|Field|outcome|SignInAside|Unsent|Was)/,
  /src\/routes\/\+(layout|error)\.svelte|generated\/root\./,
];
const FORMS = /src\/lib\/(forms\/(Checkbox|Draft|Form|Hidden)|forum\/composer\/Editor)\./;
const LISTS =
  /src\/lib\/(ui\/(Empty|PageHeader|Pager|Tabs)|forum\/(posts\/(PostList|Support)|board\/(filters|Filter\w+))|delivery\/WatchButton)\./;

const fewFiles = {
  name: 'few-files',
  applyToEnvironment: ({ config }) => config.consumer === 'client',
  outputOptions: (options) => ({
    ...options,
    codeSplitting: {
      groups: [
        { name: 'common', test: (id) => EVERY_PAGE.some((path) => path.test(id)) },
        { name: 'forms', test: FORMS },
        { name: 'lists', test: LISTS },
      ],
    },
    // Each page loads the names of all routes' stylesheets.
    assetFileNames: '_app/immutable/[hash][extname]',
  }),
};

export default {
  plugins: [fewFiles, sveltekit()],
  build: {
    // Lists of what each route imports would grow every page's scripts with the size of the site.
    modulePreload: { polyfill: false, resolveDependencies: () => [] },
    rolldownOptions: { checks: { pluginTimings: false } },
  },
};
