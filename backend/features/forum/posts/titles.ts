// A bare address of a post or of a page of the manual shows its title, to a reader who may open it.
import { unescape } from 'node:querystring';
import type { Context } from '../../../core/index.js';
import { quick, sql } from '../../../platform/database/index.js';
import { addressesIn, nameAddresses } from '../../../platform/markdown/index.js';
import { titlesAt } from '../../documents/manual/index.js';
import { listedPosts } from './visibility.js';

const postAt = (path: string): number => Number(/^\/posts\/(\d{1,9})(?:$|[?#])/.exec(path)?.[1] ?? 0);
const pageAt = (path: string): string | undefined => /^\/docs\/([^?#]+)/.exec(path)?.[1]?.replace(/\/$/, '');

export async function withTitles(context: Context, html: string): Promise<string> {
  const { db, actor } = context;
  const origin = context.url('');
  const paths = addressesIn(html, origin);
  if (paths.length === 0) return html;
  const [posts, pages] = await Promise.all([
    db.rows<{ id: number; title: string }>(
      quick(
        sql`SELECT id, title FROM posts p WHERE id = ANY(${paths.map(postAt)}::int[]) AND ${listedPosts(actor)}`,
      ),
    ),
    titlesAt(
      context,
      actor.shutOut ? [] : paths.flatMap((path) => pageAt(path) ?? []).map((slug) => unescape(slug)),
    ),
  ]);
  const titles = new Map(posts.map(({ id, title }) => [id, `${title} #${id}`]));
  return nameAddresses(html, origin, (path) => {
    const slug = pageAt(path);
    return slug ? pages.get(unescape(slug)) : titles.get(postAt(path));
  });
}
