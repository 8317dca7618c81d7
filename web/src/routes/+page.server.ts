import { loadPage } from '$lib/server/page';
import { support } from '$lib/server/posts';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['board'], async ({ call, query }) => ({
    posts: await call(
      'board_view',
      query.pick('kind', 'status', 'tag', 'unanswered', 'mine', 'sort', 'cursor'),
    ),
    offered: (await call('tag_list', {})).items.map(({ name }) => name),
  }));

export const actions: Actions = { support };
