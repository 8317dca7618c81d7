import { z } from 'zod';
import { download, guests, operation, type Context } from '../../../core/index.js';
import { translate } from '../../../platform/i18n.js';
import { fetchReleases, milestonePath, type Release } from '../milestones/index.js';
import { postFilters, postPath } from '../posts/index.js';
import { atomFile } from './atom.js';
import { asPublic, escapeXml } from './xml.js';

function htmlOf({ url }: Context, { html, posts }: Release): string {
  const lines = posts.map(
    ({ id, title }) => `<li><a href="${escapeXml(url(postPath(id)))}">${escapeXml(title)}</a></li>`,
  );
  return lines.length > 0 ? `${html}<ul>${lines.join('')}</ul>` : html;
}

export const changelogFeed = operation({
  name: 'changelog_feed',
  summary: 'The latest releases as an Atom feed. A members-only site has none.',
  route: 'GET /changelog/feed',
  access: guests,
  effect: 'read',
  input: z.object({ space: postFilters.space }),
  output: download,
  async run(caller, { space }) {
    const context = await asPublic(caller);
    const { items } = await fetchReleases(context, { space });
    const query = space ? `?space=${encodeURIComponent(space)}` : '';
    return atomFile(context, {
      title: [context.siteName, space, translate(context.locale, 'milestones:changelog')]
        .filter(Boolean)
        .join(' · '),
      path: `/changelog${query}`,
      feedPath: `/changelog/feed.xml${query}`,
      entries: items.map((release) => ({
        // A renamed release is not news again.
        id: `/changelog#release-${release.id}`,
        path: milestonePath(release.name),
        title: release.name,
        author: context.siteName,
        published: release.released_at,
        updated: release.released_at,
        html: htmlOf(context, release),
      })),
    });
  },
});
