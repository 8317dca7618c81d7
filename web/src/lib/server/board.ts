// What stands around the board's posts. It is worked out here, so that the page's script need not carry it.
import type { BoardRow } from '$backend/features/forum/board/index';
import type { PageTools } from './page';

const MOST_TAGS = 14;
const SHORT_WELCOME = 140;

export const tagsBeside = (offered: { name: string }[], posts: BoardRow[]): string[] =>
  [...new Set([...offered.map(({ name }) => name), ...posts.flatMap((post) => post.tags)])]
    .slice(0, Math.max(MOST_TAGS, offered.length))
    .sort();

/** The first post that has been still since the last visit, if news stands above it. Pinned posts keep no order of time. */
export function firstSeen(posts: BoardRow[], lastVisit?: string | null): number | undefined {
  const inOrder = posts.filter(({ pinned }) => !pinned);
  const index = inOrder.findIndex(({ last_activity_at }) => lastVisit && last_activity_at <= lastVisit);
  return index > 0 ? inOrder[index]?.id : undefined;
}

export async function welcomeOf(
  call: PageTools['call'],
): Promise<{ html: string; lang: string; long: boolean }> {
  const { html, body, locale } = await call('site_page', { name: 'home' });
  return { html, lang: locale, long: body.length > SHORT_WELCOME || html.includes('<img') };
}
