import { redirect } from '@sveltejs/kit';
import { filtersIn } from '$lib/forum/board/filters';
import { triageFields } from '$lib/forum/posts/fields';
import { firstSeen, tagsBeside, welcomeOf } from '$lib/server/board';
import { SentBack, type PageRequest } from '$lib/server/bridge';
import { loadPage, submit } from '$lib/server/page';
import { support } from '$lib/server/posts';
import { watch, watchableIn } from '$lib/server/watch';
import { spaceIn, spaceLink } from '$lib/forum/spaces/spaces';
import { spacesFor } from '$lib/server/spaces';
import type { Actions, PageServerLoad } from './$types';

const INDEXED = ['kind', 'status', 'tag'];

export const csr = false;

export const load = (async (event: PageRequest) => {
  const data = await loadPage(
    event,
    ['board', 'filters', 'fields'],
    async ({ call, query, viewer, site }) => {
      const slug = spaceIn(event.url);
      const filters = filtersIn(event.url.searchParams);
      const narrowed = Boolean(slug) || Object.keys(filters).length > 0;
      const isFront = !narrowed && !query.text('mine') && !query.text('cursor');
      const opened = new Date().toISOString();
      const [posts, { items: offered }, choices, watchable, spaces, visit, welcome] = await Promise.all([
        call('board_view', {
          ...filters,
          space: slug,
          ...query.pick('mine', 'sort', 'cursor'),
        }),
        call('tag_list', {}),
        viewer && viewer.role !== 'member' ? call('moderation_choices', {}) : null,
        watchableIn({ call, query, viewer }, slug),
        spacesFor(call),
        viewer && call('board_visit', {}),
        isFront && site.pages.includes('home') ? welcomeOf(call) : null,
      ]);
      const space = spaces.find((each) => each.slug === slug);
      if (slug && (!space || event.url.searchParams.has('space'))) {
        const rest = new URLSearchParams([...event.url.searchParams].filter(([name]) => name !== 'space'));
        redirect(
          302,
          spaceLink((await call('space_detail', { slug })).slug) + (rest.size > 0 ? `?${rest}` : ''),
        );
      }
      const byActivity = (query.optional('sort') ?? 'active') === 'active';
      // It marks everything, so it is not offered beside a part of that.
      const canMarkRead = query.text('mine') === 'unread' && !narrowed && posts.items.length > 0;
      return {
        ...{ posts, choices, watchable, spaces, space, welcome, offered },
        islandWords: choices ? ['bulk', 'fields', 'filters'] : [],
        tags: tagsBeside(offered, posts.items),
        described: offered.find(({ name }) => name === filters.tag)?.description,
        noindex: Boolean(query.text('mine')) || Object.keys(filters).some((name) => !INDEXED.includes(name)),
        visitAbove: byActivity ? firstSeen(posts.items, visit?.last_visit_at) : undefined,
        markUntil: canMarkRead ? opened : null,
      };
    },
  );
  return loadPage(
    event,
    [...(data.choices ? ['bulk'] : []), ...(data.watchable ? ['watch'] : [])],
    () => data,
  );
}) satisfies PageServerLoad;

export const actions: Actions = {
  support,
  watch,
  markRead: (event) =>
    submit(event, async ({ call, form }) => {
      await call('board_mark_read', form.pick('until'));
    }),
  change: (event) =>
    submit(event, async ({ call, form, translate }) => {
      const refusal = (message: string, field?: string): SentBack =>
        new SentBack({ code: 'CONFLICT', status: 409, message, details: { field } });
      const ids = form.list('post_ids');
      const fields = form.pick('status', 'kind', 'space', 'publish', ...triageFields.map(({ name }) => name));
      const tags = { add_tags: form.commaList('add_tags'), remove_tags: form.commaList('remove_tags') };
      if (ids.length === 0) throw refusal(translate('bulk:none_chosen'));
      if (Object.values({ ...fields, ...tags }).flat().length === 0)
        throw refusal(translate('bulk:no_change'));

      const changes = JSON.stringify(ids.map((post_id) => ({ post_id, ...fields, ...tags })));
      const { results } = await call('triage_apply', { changes });
      const failed = results.flatMap(({ post_id, error }) => (error ? `#${post_id}: ${error.message}` : []));
      if (failed.length > 0)
        throw refusal(
          [translate('bulk:partly', { done: ids.length - failed.length, all: ids.length }), ...failed].join(
            ' ',
          ),
          results.some(({ error }) => error?.details?.publish_to) ? 'publish' : undefined,
        );
      return { notice: 'bulk:changed' };
    }),
};
