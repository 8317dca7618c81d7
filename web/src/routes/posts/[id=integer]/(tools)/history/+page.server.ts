import { actOn } from '$lib/server/moderation';
import { loadPage, submit } from '$lib/server/page';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, [], async ({ call, query }) => {
    const [comment_id, cursor] = [query.optional('comment'), query.optional('cursor')];
    return {
      history: comment_id
        ? await call('comment_history', { comment_id, cursor })
        : await call('post_history', { post_id: event.params.id, cursor }),
    };
  });

export const actions: Actions = {
  default: (event) =>
    submit(event, async (tools) => {
      await actOn(tools, 'revision_erase', 'version');
      return { notice: 'post-tools:erased' };
    }),
};
