import { z } from 'zod';
import { download, guests, operation, type Context } from '../../../core/index.js';
import { sql } from '../../../platform/database/index.js';
import { sitePathOf, wholeContents } from '../../documents/manual/index.js';
import { LEGAL_PAGES, siteSettings } from '../../site/settings/index.js';
import { listedPosts, postPath, type Post } from '../posts/index.js';
import { asPublic, element, xmlFile } from './xml.js';

const IDS_PER_PART = 10_000;
const NAMESPACE = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"';

async function fixedPaths(context: Context): Promise<string[]> {
  const { parts, pages: written } = await siteSettings(context);
  const pages = !parts.includes('manual')
    ? []
    : (await wholeContents(context)).flatMap(({ sections }) => sections).flatMap(({ items }) => items);
  return [
    '/',
    ...(parts.includes('roadmap') ? ['/roadmap', '/milestones', '/changelog'] : []),
    ...LEGAL_PAGES.filter((name) => written.includes(name)).map((name) => `/${name}`),
    ...pages.map(({ slug }) => sitePathOf(slug)),
  ];
}

async function urlSet(context: Context, part: number): Promise<string> {
  const { db, actor, url } = context;
  const posts = await db.rows<Pick<Post, 'id' | 'last_activity_at'>>(sql`
    SELECT p.id, p.last_activity_at FROM posts p
    WHERE p.id > ${part * IDS_PER_PART} AND p.id <= ${(part + 1) * IDS_PER_PART} AND ${listedPosts(actor)} ORDER BY p.id`);
  const entries = [
    ...(part === 0 ? await fixedPaths(context) : []).map((path) => element('loc', url(path))),
    ...posts.map(
      (post) =>
        element('loc', url(postPath(post.id))) + element('lastmod', post.last_activity_at.toISOString()),
    ),
  ];
  return `<urlset ${NAMESPACE}>\n${entries.map((entry) => `<url>${entry}</url>\n`).join('')}</urlset>`;
}

function sitemapIndex({ url }: Context, parts: number): string {
  const entryOf = (part: number): string =>
    `<sitemap>${element('loc', url(`/sitemap.xml?part=${part}`))}</sitemap>\n`;
  return `<sitemapindex ${NAMESPACE}>\n${Array.from({ length: parts }, (_, part) => entryOf(part)).join('')}</sitemapindex>`;
}

export const sitemap = operation({
  name: 'sitemap',
  summary: 'The public pages, for search engines. A large site answers with an index of parts.',
  route: 'GET /sitemap',
  access: guests,
  effect: 'read',
  input: z.object({ part: z.int().min(0).max(200_000).optional() }),
  output: download,
  async run(caller, { part }) {
    const context = await asPublic(caller);
    const { parts } = await context.db.one<{ parts: number }>(
      sql`SELECT (coalesce(max(id), 1) - 1) / ${IDS_PER_PART} + 1 AS parts FROM posts`,
    );
    const root =
      part === undefined && parts > 1 ? sitemapIndex(context, parts) : await urlSet(context, part ?? 0);
    return xmlFile('application/xml', root);
  },
});
