import { redirect } from '@sveltejs/kit';
import { filtersIn } from '$lib/forum/board/filters';
import { triageFields } from '$lib/forum/posts/fields';
import { SentBack } from '$lib/server/bridge';
import { loadPage, submit } from '$lib/server/page';
import { support } from '$lib/server/posts';
import { watch, watchableIn } from '$lib/server/watch';
import { spaceIn, spaceLink } from '$lib/forum/spaces/spaces';
import { spacesFor } from '$lib/server/spaces';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = async (event) => {
  const data = await loadPage(event, ['board', 'filters', 'fields'], async ({ call, query, viewer }) => {
    const slug = spaceIn(event.url);
    const [posts, { items: offered }, choices, watchable, spaces] = await Promise.all([
      call('board_view', {
        ...filtersIn(event.url.searchParams),
        space: slug,
        ...query.pick('mine', 'sort', 'cursor'),
      }),
      call('tag_list', {}),
      viewer && viewer.role !== 'member' ? call('moderation_choices', {}) : null,
      watchableIn({ call, query, viewer }, slug),
      spacesFor(call),
    ]);
    const space = spaces.find((each) => each.slug === slug);
    if (slug && (!space || event.url.searchParams.has('space'))) {
      const rest = new URLSearchParams([...event.url.searchParams].filter(([name]) => name !== 'space'));
      redirect(
        302,
        spaceLink((await call('space_detail', { slug })).slug) + (rest.size > 0 ? `?${rest}` : ''),
      );
    }
    return { posts, offered, choices, watchable, spaces, space };
  });
  return loadPage(
    event,
    [...(data.choices ? ['bulk'] : []), ...(data.watchable ? ['watch'] : [])],
    () => data,
  );
};

export const actions: Actions = {
  support,
  watch,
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
