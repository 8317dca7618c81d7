// The manual's Reference section. It is made from the operations, so it cannot drift from them.
import { readFileSync } from 'node:fs';
import { feature, type App } from '../../core/index.js';
import { writeDocumentFile } from '../../features/documents/store/index.js';
import { supplyPages, type GeneratedPage } from '../../features/documents/manual/index.js';
import { localesWith, messagesOf, translate } from '../../platform/i18n.js';
import { packagePath } from '../../platform/package-root.js';
import { toolsOf } from '../mcp/tools.js';
import type { Words } from './markup.js';
import { routePages, routesOf } from './route-pages.js';
import { toolPage } from './tool-pages.js';

function referencePages(app: App): GeneratedPage[] {
  const endpoints = app.endpoints.map((endpoint) => ({
    endpoint,
    tools: [...toolsOf(app, endpoint).values()],
  }));
  const routes = routesOf(app);
  return localesWith('reference').flatMap((locale) => {
    const words: Words = (name, params) => translate(locale, `reference:${name}`, params);
    const pages = [
      ...endpoints.map(({ endpoint, tools }) => toolPage(words, endpoint, tools)),
      ...routePages(words, routes),
    ];
    return pages.map(({ name, title, blocks }, index) => ({
      slug: `reference/${name}`,
      locale,
      content: writeDocumentFile({ title, position: 100 + index }, `${blocks.join('\n\n')}\n`),
    }));
  });
}

/** The build's stamp is a hash of all the code. */
const sourcesOf = ({ config }: App): unknown[] => [
  readFileSync(packagePath('dist/backend/.stamp'), 'utf8'),
  config.limits,
  localesWith('reference').map((locale) => messagesOf(locale, 'reference')),
];

export const reference = feature({
  operations: [],
  start: (context) => supplyPages(context, 'reference', sourcesOf(context), () => referencePages(context)),
});
