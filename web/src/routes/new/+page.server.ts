import { error, redirect } from '@sveltejs/kit';
import { SentBack } from '$lib/server/bridge';
import { loadPage, submit } from '$lib/server/page';
import { spacesFor } from '$lib/server/spaces';
import { pollIn } from '$lib/server/polls';
import { askAboutSecrets, filledForm, withoutUnanswered } from '$lib/server/posts';
import type { Actions, PageServerLoad } from './$types';

export const load: PageServerLoad = (event) =>
  loadPage(
    event,
    ['composer', 'polls', 'answers', 'templates', 'workflows'],
    async ({ call, query, translate }) => {
      // Sends a visitor to sign in before they have typed anything.
      await call('me', {});
      const spaces = await spacesFor(call);
      const asked = query.optional('space');
      const usable = spaces.filter(({ can_post }) => can_post);
      const start = asked
        ? await call('space_detail', { slug: asked })
        : (usable.find((space) => space.default) ?? usable[0]);
      if (!start?.can_post) error(403, translate('spaces:cannot_post'));
      const { items: forms } = await call('form_list', {});
      return { forms, spaces, start: { slug: start.slug, default: start.default } };
    },
  );

export const actions: Actions = {
  default: (event) =>
    submit(event, async (tools) => {
      const { call, form, messages } = tools;
      const kind = form.text('kind');
      const filled = await filledForm(tools);
      const written = withoutUnanswered(form.text('body'), messages('templates')[kind] ?? '');
      // Without a heading, it would read as part of the last answer.
      const heading =
        filled.body && written && !/^#{1,3} /.test(written)
          ? `### ${messages('composer').beside_form ?? ''}`
          : '';
      await askAboutSecrets(tools);
      const post = {
        title: form.text('title'),
        body: [filled.body, heading, written].filter(Boolean).join('\n\n'),
        tags: [...form.commaList('tags'), ...filled.tags],
        space: form.optional('space'),
        confidential: form.checked('confidential'),
      };
      const poll = pollIn(form);
      if (poll) await call('poll_check', poll);
      const [file] = form.files('workflow');
      const { id, replayed, warnings } = file
        ? await call('workflow_share_create', {
            ...post,
            workflow: await file.text(),
            keep: form.list('keep'),
          })
        : await call('post_create', { ...post, kind, participants: form.commaList('participants') });
      if (replayed && warnings.length > 0)
        throw new SentBack({ code: 'CONFLICT', status: 409, message: warnings.join(' ') });
      if (poll) await call('poll_save', { post_id: id, ...poll });
      redirect(303, `/posts/${id}`);
    }),
};
