import { error, redirect } from '@sveltejs/kit';
import { loadPage } from '$lib/server/page';
import type { LayoutServerLoad } from './$types';

/** These pages act on the post, or on the comment that `?comment=` names. */
export const load: LayoutServerLoad = (event) =>
  loadPage(event, ['post-tools'], async ({ call, query, viewer }) => {
    const wanted = query.optional('comment');
    if (wanted && viewer && event.route.id.endsWith('/delete')) {
      const { items } = await call('comment_stranded_list', {});
      if (items.some(({ id }) => String(id) === wanted)) redirect(303, '/account/data');
    }
    const post = await call('post_detail', { post_id: event.params.id });
    const comment = wanted ? await call('comment_detail', { comment_id: wanted }) : undefined;
    if (comment && comment.post_id !== post.id) error(404);
    return {
      post,
      noun: comment ? 'comment' : 'post',
      writing: comment ?? post,
      frame: { place: { post_id: post.id, comment_id: comment?.id ?? null }, postTitle: post.title },
    };
  });
