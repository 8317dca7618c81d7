import { isHttpError } from '@sveltejs/kit';
import { followOldProfile } from '$lib/server/old-address';
import { loadPage } from '$lib/server/page';
import { support } from '$lib/server/posts';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['profile', 'board'], async ({ call, query }) => {
    const asked = { username: event.params.username, cursor: query.optional('cursor') };
    const showsComments = query.text('show') === 'comments';
    return {
      profile: await call('profile_view', { username: asked.username }),
      posts: showsComments ? undefined : await call('profile_posts', asked),
      offered: showsComments ? undefined : (await call('tag_list', {})).items,
      comments: showsComments ? await call('profile_comments', asked) : undefined,
    };
  }).catch((error: unknown) => {
    if (isHttpError(error, 404)) return followOldProfile(event, event.params.username);
    throw error;
  });

export const actions: Actions = { support };
