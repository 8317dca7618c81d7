// SvelteKit's adapter for Node.js, and beside its handler the reading pages, which the server renders without it.
import { pathToFileURL } from 'node:url';
import nodeAdapter from '@sveltejs/adapter-node';
import { build } from 'esbuild';
import { devRequest } from './dev-request.js';

const OUT = '../dist/web';

const node = nodeAdapter({ out: OUT, precompress: true, envPrefix: 'STOA_WEB_' });

/** By a route's id. Only SvelteKit's manifest knows them. */
async function stylesheetsIn(folder) {
  const { routes, nodes, client } = (await import(pathToFileURL(`${folder}/manifest.js`).href)).manifest._;
  const entries = routes
    .filter(({ page }) => page)
    .map(async ({ id, page }) => {
      const parts = await Promise.all([...page.layouts, page.leaf].map((index) => nodes[index]?.()));
      return [id, [...new Set([client, ...parts].flatMap((part) => part?.stylesheets ?? []))]];
    });
  return Object.fromEntries(await Promise.all(entries));
}

const policyOf = (directives) =>
  Object.entries(directives)
    .filter(([, sources]) => sources)
    .map(([name, sources]) => [name, ...sources.map((source) => `'${source}'`)].join(' '))
    .join('; ');

async function adapt(builder) {
  await node.adapt(builder);
  const folder = builder.getServerDirectory();
  const built = {
    stylesheets: await stylesheetsIn(folder),
    policy: policyOf(builder.config.kit.csp.directives),
  };
  await build({
    stdin: {
      contents: `import { readingPages } from './reading-pages.js';
        export const readingPage = readingPages(${JSON.stringify(built)});`,
      resolveDir: folder,
    },
    outfile: `${OUT}/reading-pages.js`,
    bundle: true,
    platform: 'node',
    format: 'esm',
  });
}

export const adapter = { ...node, adapt, emulate: () => ({ platform: () => devRequest.getStore() }) };
