import { error } from '@sveltejs/kit';
import { loadPage } from '$lib/server/page';
import type { PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['thread', 'mail'], async ({ call, query, translate, viewer }) => {
    const commentId = query.optional('comment');
    const post = await call('post_detail', { post_id: event.params.id });
    const comment = commentId ? await call('comment_detail', { comment_id: commentId }) : undefined;
    if (comment && comment.post_id !== post.id) error(404, translate('thread:source_elsewhere'));
    const { body, has_hidden_text } = comment ?? post;
    const mail = viewer && (await call('mail_cut', { post_id: post.id, comment_id: comment?.id }));
    return {
      cut: mail?.cut ?? null,
      id: post.id,
      title: post.title,
      commentId: comment?.id,
      body,
      has_hidden_text,
    };
  });
