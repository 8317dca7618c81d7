import { redirect } from '@sveltejs/kit';
import { SentBack } from '$lib/server/bridge';
import { loadPage, submit } from '$lib/server/page';
import { askAboutSecrets } from '$lib/server/posts';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(event, ['composer', 'templates', 'workflows'], async ({ call }) => {
    // Sends a visitor to sign in before they have typed anything.
    await call('me', {});
    return {};
  });

export const actions: Actions = {
  default: (event) =>
    submit(event, async (tools) => {
      const { call, form, messages } = tools;
      await askAboutSecrets(tools);
      const kind = form.text('kind');
      const unfilled = form.text('body') === messages('templates')[kind];
      const post = {
        title: form.text('title'),
        body: unfilled ? '' : form.text('body'),
        tags: form.commaList('tags'),
        confidential: form.checked('confidential'),
      };
      const [file] = form.files('workflow');
      const { id, replayed, warnings } = file
        ? await call('workflow_share_create', {
            ...post,
            workflow: await file.text(),
            keep: form.list('keep'),
          })
        : await call('post_create', { ...post, kind });
      if (replayed && warnings.length > 0)
        throw new SentBack({ code: 'CONFLICT', status: 409, message: warnings.join(' ') });
      redirect(303, `/posts/${id}`);
    }),
};
